import { expect } from 'chai';
import { K, QUEUE, type Scene } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { priorityClasses, Queue } from '../support/queue.ts';

async function submitUrgent(scene: Scene) {
  const { cluster, namespace } = scene;
  const priorityClass = { metadata: { name: namespace }, value: 1000 };
  await cluster.client.create(priorityClasses, priorityClass);
  return scene.submit('high', { labels: { [`${K}/queue-name`]: QUEUE, [`${K}/priority-class`]: namespace } });
}

export const quotaScenarios = {
  async 'waits for quota, runs once admitted, and leaves the quota to the next when it succeeds'(kind) {
    const { scene, queue } = await Queue.open(kind, { pools: [] });
    const first = await scene.submit('first');
    await queue.waits(first);
    await first.shows('Suspended');
    const { metadata, spec } = await queue.workloadOf(first);
    expect(Object.fromEntries(spec.podSets.map(({ name, count }) => [name, count]))).to.eql(first.podSets);
    expect(first.podsSeen()).to.eql([]);

    await queue.offer('spot');
    await first.runsOn('spot');
    await queue.reports(first, 'PodsReady');
    const second = await scene.submit('second');
    await queue.waits(second);
    expect(second.podsSeen()).to.eql([]);

    scene.cluster.nodes.keepFinishing(first.pods);
    await queue.reports(first, 'Finished', { status: 'True', reason: 'Succeeded' });
    await second.runsOn('spot');
    expect((await queue.workloadOf(first)).metadata.uid, 'the same Workload').to.equal(metadata.uid);
    expect(await queue.workloads(), 'no child is queued by itself').to.have.length(2);
  },

  async 'yields to a higher priority, and is readmitted to another flavor with nothing of the first left'(
    kind,
  ) {
    const { scene, queue } = await Queue.open(kind);
    const low = await scene.submit('low');
    await low.runsOn('spot');
    const earlier = low.podsSeen();

    const high = await submitUrgent(scene);
    await queue.reports(low, 'Preempted');
    await high.runsOn('spot');
    await low.stopped();
    await low.shows('Suspended');

    await queue.offer('spot', 'reserved');
    await low.runsOn('reserved', earlier);
    await queue.reports(low, 'PodsReady');

    scene.cluster.nodes.keepFinishing(scene.namespace);
    for (const run of [low, high]) await queue.reports(run, 'Finished', { reason: 'Succeeded' });
    await queue.isFree();
  },

  async 'moves to another flavor that is free at the moment of its preemption'(kind) {
    const { scene, queue } = await Queue.open(kind, {
      spec: { flavorFungibility: { whenCanPreempt: 'MayStopSearch' } },
    });
    const low = await scene.submit('low');
    await low.runsOn('spot');
    const earlier = low.podsSeen();
    await queue.offer('spot', 'reserved');

    const high = await submitUrgent(scene);
    await low.runsOn('reserved', earlier);
    await high.runsOn('spot');
  },

  async 'frees its quota while deactivated, runs again once activated, and frees it when it fails'(kind) {
    const { scene, queue } = await Queue.open(kind);
    const run = await scene.submit('paused');
    await run.runsOn('spot');
    const earlier = run.podsSeen();

    await queue.setActive(run, false);
    await queue.reports(run, 'Evicted', { status: 'True', reason: 'Deactivated' });
    await run.stopped();
    await queue.waits(run);
    await queue.isFree();
    await run.shows('Suspended');
    expect(run.podsSeen(earlier)).to.eql([]);

    await queue.setActive(run, true);
    await run.runsOn('spot', earlier);

    scene.cluster.nodes.keepFailing(run.pods);
    await queue.reports(run, 'Finished', { status: 'True', reason: 'Failed' });
    await queue.isFree();
    await run.stopped();
  },
};
