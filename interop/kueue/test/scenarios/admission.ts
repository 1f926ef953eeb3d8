import { timestamp } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { RACK } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { ELASTIC, MIN_COUNT } from '../support/pod-set-kinds.ts';
import { admissionChecks, Queue, workloads } from '../support/queue.ts';
import { submitSized } from '../support/runs.ts';

const TICKET = 'example.com/ticket';

function patchStatus({ cluster }, kind, ref, body: object) {
  return cluster.client.patch(kind, ref, { type: 'merge', body }, { subresource: 'status' });
}

/** Adds a check for which the scenario plays the controller. Gives the function that answers it. */
async function addCheck(queue: Queue) {
  const { scene } = queue;
  const name = scene.namespace;
  const lastTransitionTime = timestamp(new Date());
  await queue.create(admissionChecks, name, { controllerName: 'example.com/provisioner' });
  await queue.edit({ admissionChecksStrategy: { admissionChecks: [{ name }] } });
  await queue.isHeldBy('AdmissionCheckInactive');
  const active = { type: 'Active', status: 'True', reason: 'Active', message: '', lastTransitionTime };
  await patchStatus(scene, admissionChecks, { name }, { status: { conditions: [active] } });
  await queue.isReady();

  return (run, state: string, update?: object) =>
    eventually(async () => {
      const { metadata } = await queue.workloadOf(run);
      const podSetUpdates = update && [{ name: 'main', ...update }];
      await patchStatus(scene, workloads, metadata, {
        metadata: { resourceVersion: metadata.resourceVersion },
        status: { admissionChecks: [{ name, state, message: '', lastTransitionTime, podSetUpdates }] },
      });
    });
}

export const admissionCheckScenarios = {
  async "waits for an admission check, takes the check's updates, and drops them after a retry"(kind) {
    const { scene, queue } = await Queue.open(kind);
    const answer = await addCheck(queue);
    const run = await scene.submit('checked');
    await queue.reports(run, 'QuotaReserved');
    await queue.reports(run, 'PodsReady', { status: 'False' });

    const update = {
      labels: { [TICKET]: 'first' },
      annotations: { [TICKET]: 'first' },
      nodeSelector: { [RACK]: `${scene.namespace}-spot-a` },
      tolerations: [{ key: TICKET, operator: 'Exists' }],
    };
    await answer(run, 'Ready', update);
    await run.runsOn('spot');
    const earlier = run.podsSeen();
    for (const { metadata, spec } of earlier) {
      expect(metadata.labels).to.include(update.labels);
      expect(metadata.annotations).to.include(update.annotations);
      expect(spec.nodeSelector).to.include(update.nodeSelector);
      expect(spec.tolerations).to.deep.include.members(update.tolerations);
    }

    await answer(run, 'Retry');
    // Kueue says this when it reserves quota again.
    await queue.reports(run, 'Evicted', { status: 'False' });
    await run.stopped();
    await answer(run, 'Ready', { labels: { [TICKET]: 'second' } });
    await run.runsOn('spot', earlier);
    for (const { metadata, spec } of run.podsSeen(earlier)) {
      expect(metadata.labels).to.include({ [TICKET]: 'second' });
      expect(metadata.annotations).not.to.have.property(TICKET);
      expect(spec.nodeSelector).not.to.have.property(RACK);
      expect(spec.tolerations.map(({ key }) => key)).not.to.include(TICKET);
    }
  },
};

export const partialAdmissionScenario = {
  async 'Elastic runs the part of its pods that fits, and asks for all again after an eviction'() {
    const { scene, queue } = await Queue.open(ELASTIC, { workers: 4 });
    const small = await submitSized(scene, 'small', 1);
    await small.runsOn('spot');
    const run = Object.assign(await scene.submit('large'), { podCount: 3 });
    await run.runsOn('spot');
    await queue.reports(run, 'PodsReady');
    const { spec, status } = await queue.workloadOf(run);
    expect(spec.podSets[0]).to.include({ count: 4, minCount: MIN_COUNT });
    expect(status.admission.podSetAssignments[0]).to.include({ count: 3 });
    const earlier = run.podsSeen();
    expect(earlier).to.have.length(3);

    await queue.end(small);
    await queue.setActive(run, false);
    await queue.waits(run);
    await queue.setActive(run, true);
    run.podCount = 4;
    await run.runsOn('spot', earlier);
    await queue.end(run);
    await queue.isFree();
  },
};
