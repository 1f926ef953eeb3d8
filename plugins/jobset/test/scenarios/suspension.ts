import { jobs } from '@coxswain/sdk';
import { expect } from 'chai';
import { conditionsOf, entry, key } from '../support/fixtures.ts';
import { uidsOf } from '../support/scene.ts';
import type { Scenarios, Scene } from '../support/scene.ts';

const POD = 'replicatedJobs/0/template/spec/template';

/** An edit that admits the first entry, using keys that no other admission shares. */
export const admissionTo = (pool) => ({
  suspend: false,
  [`${POD}/metadata`]: {
    labels: { [pool]: 'label', [key('job-index')]: 'forged' },
    annotations: { [pool]: 'note' },
  },
  [`${POD}/spec/nodeSelector`]: { [pool]: 'true' },
  [`${POD}/spec/tolerations`]: [{ key: pool, operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 5 }],
});

export async function expectOnlyOn(scene: Scene, pool, formerPool) {
  const [{ metadata, spec }] = await scene.running(1, { [pool]: 'label' });
  expect(spec.nodeSelector).to.deep.equal({ [pool]: 'true' });
  expect(spec.tolerations.filter((each) => each.key === pool)).to.have.length(1);
  expect(metadata.annotations).to.include({ [pool]: 'note' });
  expect(metadata.labels).to.include({ [key('job-index')]: '0' });
  expect(JSON.stringify([metadata.labels, metadata.annotations, spec])).not.to.include(formerPool);
}

/** The second entry must wait for the first, at the start and again after a suspension. */
async function keepsOrder(scene: Scene, whileWaiting) {
  const { nodes } = scene.cluster;
  await scene.running(2);
  const before = await scene.untilJobs('a-0', 'b-0');
  await scene.edit({ suspend: true });
  await scene.untilCondition('Suspended=True SuspendedJobs');
  await scene.untilNoPods();

  const release = nodes.hold(scene.podsOf('a'));
  await scene.edit({ suspend: false });
  const waiting = await scene.untilStatus({
    'replicatedJobsStatus[1].active': 1,
    'replicatedJobsStatus[1].suspended': 0,
    'replicatedJobsStatus[1].ready': 0,
  });
  expect(conditionsOf(waiting)).to.include.members(whileWaiting);
  expect((await scene.get(jobs, 'js-b-0')).spec.suspend).to.equal(true);
  release();
  await scene.running(2);
  await scene.untilCondition('Suspended=False ResumeJobs');
  expect(uidsOf(await scene.list(jobs))).to.deep.equal(uidsOf(before));
}

export const suspensionScenarios: Scenarios = {
  async 'moves between admissions with nothing of the first left, on the same Job'(scene) {
    const coordinator = { replicatedJob: 'a' };
    await scene.create([entry('a', 1, { job: { completions: 1 } })], { suspend: true, coordinator });
    const [before] = await scene.untilJobs('a-0');
    await scene.edit(admissionTo('spot'));
    await expectOnlyOn(scene, 'spot', 'reserved');
    await scene.untilStatus({ 'replicatedJobsStatus[0].ready': 1 });
    await scene.edit({ ...admissionTo('reserved'), suspend: true });
    await scene.untilStatus({ 'replicatedJobsStatus[0].active': 0, 'replicatedJobsStatus[0].suspended': 1 });
    expect((await scene.get(jobs, 'js-a-0')).spec.template.spec.nodeSelector).to.deep.equal({ spot: 'true' });

    await scene.edit({ suspend: false, coordinator: null });
    await expectOnlyOn(scene, 'reserved', 'spot');
    const after = await scene.get(jobs, 'js-a-0');
    expect(after.metadata.uid).to.equal(before.metadata.uid);
    expect(after.spec.template.metadata.labels).to.include({ [key('coordinator')]: 'js-a-0-0.js' });
  },

  async 'does not run a succeeded Job again after a suspension'(scene) {
    await scene.create([entry('a', 2)]);
    await scene.cluster.nodes.finish(scene.podsOf('a', 0));
    await scene.untilStatus({ 'replicatedJobsStatus[0].succeeded': 1 });
    await scene.edit({ suspend: true });
    await scene.untilEvent('SuspendedJobs');
    await scene.edit({ suspend: false });
    await scene.untilEvent('ResumeJobs');
    await scene.untilStatus({
      restarts: 0,
      'replicatedJobsStatus[0].succeeded': 1,
      'replicatedJobsStatus[0].ready': 1,
    });
    expect(scene.cluster.nodes.seen(scene.podsOf('a', 0))).to.have.length(1);
  },

  async 'starts in order, also after a suspension'(scene) {
    const release = scene.cluster.nodes.hold(scene.podsOf('a'));
    await scene.create([entry('a'), entry('b')], { startupPolicy: { startupPolicyOrder: 'InOrder' } });
    await scene.untilStatus({ 'replicatedJobsStatus[1].active': 1 });
    await scene.untilJobs('a-0');
    release();
    await keepsOrder(scene, [
      'Suspended=True SuspendedJobs',
      'StartupPolicyInProgress=True InOrderStartupPolicyInProgress',
    ]);
    await scene.untilCondition('StartupPolicyCompleted=True InOrderStartupPolicyCompleted');
  },

  async 'waits for a dependency, also after a suspension'(scene) {
    await scene.create([entry('a'), entry('b', 1, { dependsOn: [{ name: 'a', status: 'Ready' }] })], {
      suspend: true,
    });
    await scene.untilCondition('Suspended=True SuspendedJobs');
    await scene.untilJobs('a-0');
    await scene.edit({ suspend: false });
    await keepsOrder(scene, ['Suspended=False ResumeJobs']);
  },
};
