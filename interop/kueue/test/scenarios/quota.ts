import { expect } from 'chai';
import { Queue } from '../support/queue.ts';
import { showsStopped } from '../support/runs.ts';

export const quotaScenarios = {
  async 'waits for quota, runs once admitted, and leaves the quota to the next when it ends'(kind) {
    const { scene, queue } = await Queue.open(kind, { pools: [] });
    const first = await scene.submit('first');
    await queue.waits(first);
    await showsStopped(first);
    const { metadata, spec } = await queue.workloadOf(first);
    expect(Object.fromEntries(spec.podSets.map(({ name, count }) => [name, count]))).to.eql(first.podSets);
    expect(first.podsSeen()).to.eql([]);

    await queue.offer('spot');
    await first.runsOn('spot');
    await queue.reports(first, 'PodsReady');
    const second = await scene.submit('second');
    await queue.waits(second);
    expect(second.podsSeen()).to.eql([]);

    await queue.end(first);
    await second.runsOn('spot');
    const left = (await queue.workloads()).map((workload) => workload.metadata.uid);
    expect(left, 'no child is queued by itself').to.have.length(kind.isEndless ? 1 : 2);
    if (!kind.isEndless) expect(left, 'the same Workload').to.include(metadata.uid);
  },

  async 'yields to a higher priority, and is readmitted to another flavor with nothing of the first left'(
    kind,
  ) {
    const { scene, queue } = await Queue.open(kind);
    const low = await scene.submit('low');
    await low.runsOn('spot');
    const earlier = low.podsSeen();

    const high = await queue.submitUrgent();
    await queue.reports(low, 'Preempted');
    await high.runsOn('spot');
    await low.stopped();
    await showsStopped(low);

    await queue.offer('spot', 'reserved');
    await low.runsOn('reserved', earlier);
    await queue.reports(low, 'PodsReady');

    await Promise.all([queue.end(low), queue.end(high)]);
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

    const high = await queue.submitUrgent();
    await low.runsOn('reserved', earlier);
    await high.runsOn('spot');
  },

  async 'frees its quota while deactivated, runs again once activated, and frees it at a bad end'(kind) {
    const { scene, queue } = await Queue.open(kind);
    const run = await scene.submit('paused');
    await run.runsOn('spot');
    const earlier = run.podsSeen();

    await queue.setActive(run, false);
    await queue.reports(run, 'Evicted', { status: 'True', reason: 'Deactivated' });
    await run.stopped();
    await queue.waits(run);
    await queue.isFree();
    await showsStopped(run);
    expect(run.podsSeen(earlier)).to.eql([]);

    await queue.setActive(run, true);
    await run.runsOn('spot', earlier);

    if (kind.isEndless) {
      await queue.end(run);
    } else {
      await kind.dropRetries?.(scene);
      scene.cluster.nodes.keepFailing(run.pods);
      await queue.reports(run, 'Finished', { status: 'True', reason: 'Failed' });
    }
    await queue.isFree();
    await run.stopped();
  },
};
