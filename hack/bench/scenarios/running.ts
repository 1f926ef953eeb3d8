import { getPath, pods, type Pod } from '@coxswain/sdk';
import { kubeletReportOf } from '../kubelet-reports.ts';
import type { Stage } from '../stage.ts';
import { eightAtATime, matching } from '../work.ts';
import * as draft from '../workloads.ts';
import { probeAdmission } from './job-sets.ts';
import type { Scenario } from './scenario.ts';

const PROBE_PAUSE_MS = 100;

/** An MPIJob, whose pods are children and so are cached whole, starts and runs. Then the operator starts again. */
export const running: Scenario = {
  jobController: false,
  sides: ['coxswain'],
  async run(stage, { sized }) {
    const namespace = await stage.cluster.createNamespace('running');
    const failedCalls = await stage.failedWebhookCalls();
    let isRunning = false;
    const keepProbing = async (): Promise<void> => {
      while (!isRunning) {
        // The API server counts such a failure, and the row reports it.
        await probeAdmission(stage, namespace, PROBE_PAUSE_MS, () => isRunning).catch((error: unknown) => {
          if (!String(error).includes('failed calling webhook')) throw error;
        });
      }
    };
    await Promise.all([
      runWorkers(stage, namespace, sized(15_000)).finally(() => (isRunning = true)),
      keepProbing(),
    ]);
    const runningFailedCalls = (await stage.failedWebhookCalls()) - failedCalls;
    await stage.untilQuiet();
    const [createdMiB, runningStallMs] = [stage.usage().peakMiB, await stage.longestStallMs()];

    await stage.stopOperators();
    await stage.startOperators();
    await stage.untilQuiet();
    const [listedMiB, listedStallMs] = [stage.usage().peakMiB, await stage.longestStallMs()];
    return {
      createdMiB,
      listedMiB,
      runningStallMs,
      runningPeakMiB: Math.max(createdMiB, listedMiB),
      listedStallMs,
      runningFailedCalls,
    };
  },
};

async function runWorkers(stage: Stage, namespace: string, size: number): Promise<void> {
  const { client } = stage.cluster;
  const counted = matching(
    stage.informers.for(draft.mpiJobs),
    (job) => getPath(job, ['status', 'replicaStatuses', 'Worker', 'active']) === size,
  );
  const made = matching(stage.informers.for(pods, { metadataOnly: true }), () => true);
  await client.create(draft.mpiJobs, draft.mpiJob(namespace, 'ranks', size, false));
  await stage.until('the workers', () => made.size === size);
  const report = (pod: Pod, status: object): Promise<Pod> =>
    client.patch(
      pods,
      pod.metadata,
      { type: 'merge', body: { status } },
      { subresource: 'status', metadataOnly: true },
    );
  await eightAtATime([...(await client.list(pods, { namespace })).entries()], async ([index, pod]) => {
    for (const isRunning of [false, true]) await report(pod, kubeletReportOf(pod, index, isRunning));
  });
  await stage.until('the status to count every worker', () => counted.size === 1);
}
