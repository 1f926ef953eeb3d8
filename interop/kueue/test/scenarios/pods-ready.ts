import { pods } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { K } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { Queue } from '../support/queue.ts';

/** These limits hold for every workload of a Kueue, so the scenarios below get a Kueue of their own. */
export const IMPATIENT = {
  waitForPodsReady: { timeout: '15s', recoveryTimeout: '3s', requeuingStrategy: { backoffBaseSeconds: 1 } },
};

export function timesOut(queue, run, underlyingCause: string) {
  return eventually(async () => {
    const { evictions } = (await queue.workloadOf(run)).status.schedulingStats;
    const causes = evictions.map((eviction) => [eviction.reason, eviction.underlyingCause]);
    expect(causes).to.deep.include(['PodsReadyTimeout', underlyingCause]);
  });
}

export const startScenarios = {
  async 'is evicted when its workers do not start, and then runs on another flavor'(kind) {
    const { scene, queue } = await Queue.open(kind);
    const { cluster, namespace } = scene;
    cluster.nodes.hold(({ spec }) => spec.nodeName?.startsWith(`${namespace}-spot-a`));
    const run = await scene.submit('stuck');
    await queue.reports(run, 'Admitted');
    await queue.offer();
    await timesOut(queue, run, 'WaitForStart');
    await queue.waits(run);
    await run.stopped();

    const earlier = run.podsSeen();
    await queue.offer('reserved');
    await run.runsOn('reserved', earlier);
    await queue.reports(run, 'PodsReady');
  },
};

export const recoveryScenarios = {
  async 'is evicted when a worker stops being ready'(kind) {
    const { scene, queue } = await Queue.open(kind);
    const run = await scene.submit('limping');
    await queue.reports(run, 'PodsReady');

    const isWorker = ({ metadata }) => metadata.labels[`${K}/podset`] === kind.workerPodSet;
    const worker = (await run.running()).find(isWorker);
    const body = { status: { conditions: [{ type: 'Ready', status: 'False' }] } };
    await scene.cluster.client.patch(
      pods,
      worker.metadata,
      { type: 'strategic', body },
      { subresource: 'status' },
    );
    await timesOut(queue, run, 'WaitForRecovery');
  },
};
