import { jobSets } from '@coxswain/plugin-jobset';
import { expect } from 'chai';
import { KUEUE, podIn, podPatch, trainerJob } from '../support/fixtures.ts';
import { expectRefusal } from '../support/scenario.ts';

export const on = (pool) =>
  podPatch({ nodeSelector: { [pool]: 'yes' } }, { metadata: { labels: { [pool]: 'yes' } } });

const matchExpressions = [{ key: 'reserved', operator: 'Exists' }];
const affinity = {
  nodeAffinity: {
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions }] },
  },
};

/** The columns State and Suspend, as `kubectl get` prints them. */
async function columns(s) {
  const words = (await s.kubectl('get', 'trainjob', 'tj', '--no-headers')).trim().split(/\s+/);
  return words.slice(1, -1).join(' ');
}

export const suspensionScenarios = {
  async 'survives three cycles, never shows Suspended once resumed, and completes'(s) {
    await s.submit({ trainer: { numNodes: 2 } });
    await s.counts({ ready: 1, active: 1 });
    await s.conditions();
    for (let cycle = 0; cycle < 3; cycle++) {
      await s.edit({ suspend: true });
      await s.conditions('Suspended=True Suspended');
      await s.counts({ active: 0, suspended: 1 });
      await s.running(0);
      expect(await columns(s)).to.equal('Suspended true');
      await s.edit({ suspend: false });
      await s.conditions('Suspended=False Resumed');
      await s.running(2);
      await s.counts({ suspended: 0 });
      expect(await columns(s)).to.equal('false');
    }
    await s.nodes.finish(s.namespace, { count: 2 });
    await s.conditions('Suspended=False Resumed', 'Complete=True AllJobsCompleted');
    expect(await columns(s)).to.equal('Complete false');
  },

  async 'takes new patches in the update that resumes, and none while Jobs are active'(s) {
    await s.submit({ runtimePatches: [on('spot')] });
    await s.counts({ active: 1 });
    const moved = { runtimePatches: [on('reserved')] };
    await expectRefusal(s.edit(moved), 403, 'only while the TrainJob is suspended');
    await expectRefusal(s.edit({ ...moved, suspend: true }), 403, 'is active');
    await s.edit({ suspend: true });
    await s.counts({ active: 0 });
    await s.edit({ ...moved, suspend: false });
    const [pod] = await s.running(1);
    expect(pod.spec).to.deep.include({ nodeName: 'train-reserved', nodeSelector: { reserved: 'yes' } });
    expect(s.nodes.seen(s.namespace)).to.have.length(2);
  },

  async "leaves nothing of Kueue's first admission after its second, and keeps the runtime's tolerations"(s) {
    const tolerating = (key) => [{ key, operator: 'Exists' }];
    const flavor = (key) => ({
      nodeSelector: { [key]: 'yes' },
      tolerations: tolerating(key),
      labels: { [key]: 'a' },
      annotations: { [key]: 'a' },
    });
    const runtimePatches = [{ manager: KUEUE, trainingRuntimeSpec: { template: { spec: {} } } }];
    const jobs = [trainerJob({ pod: { tolerations: tolerating('own') } })];
    const trainJob = await s.submit({ suspend: true, runtimePatches }, { jobs });
    const { uid } = (await s.jobSet()).metadata;
    await s.cluster.kueue.admit(trainJob, flavor('spot'));
    expect((await s.running(1))[0].spec.nodeName).to.equal('train-spot');
    await s.counts({ ready: 1 });
    await s.cluster.kueue.evict(trainJob);
    await s.cluster.kueue.admit(trainJob, flavor('reserved'));
    const [pod] = await s.running(1);
    expect(pod.spec.nodeName).to.equal('train-reserved');
    expect(pod.spec.tolerations.slice(0, 2)).to.eql([...tolerating('own'), ...tolerating('reserved')]);
    expect(JSON.stringify(pod)).not.to.match(/spot|never-run/);
    expect((await s.jobSet()).metadata.uid).to.equal(uid);
  },

  async 'replaces a JobSet that has never run to change its affinity, and denies that once it has'(s) {
    await s.submit({ suspend: true });
    await s.jobSet();
    await s.edit({ runtimePatches: [on('spot')] });
    const { uid } = (await s.jobSet((jobSet) => podIn(jobSet).nodeSelector !== undefined)).metadata;
    await s.edit({ suspend: false, runtimePatches: [podPatch({ affinity })] });
    expect((await s.running(1))[0].spec.affinity).to.eql(affinity);
    expect((await s.jobSet()).metadata.uid).not.to.equal(uid);

    await s.counts({ active: 1 });
    await s.edit({ suspend: true });
    await s.counts({ active: 0 });
    await expectRefusal(s.edit({ runtimePatches: [] }), 403, 'spec.template.spec.affinity');
  },

  async "leaves another writer's edits of the JobSet alone"(s) {
    await s.submit();
    await s.running(1);
    await s.patch(jobSets, 'tj', {
      metadata: { labels: { theirs: 'x' } },
      spec: { ttlSecondsAfterFinished: 999 },
    });
    await s.edit({ suspend: true });
    await s.counts({ active: 0, suspended: 1 });
    await s.edit({ suspend: false });
    const { metadata, spec } = await s.jobSet((jobSet) => !jobSet.spec.suspend);
    expect([metadata.labels.theirs, spec.ttlSecondsAfterFinished]).to.eql(['x', 999]);
  },
};
