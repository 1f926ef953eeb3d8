import { getPath, jobs, pods, type KubeObject } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import type { Stage } from '../stage.ts';
import { countByRequest, eightAtATime, matching, numbered } from '../work.ts';
import * as draft from '../workloads.ts';
import type { Scenario } from './scenario.ts';

/** For one workload of each kind. An MPIJob also has a launcher pod. The workers of a PathwaysJob wait for its head. */
const JOBS_OF_JOBSETS = 4 + 1 + 1;
const QUEUED_PODS = 4 + 5 + 2;
const PATHWAYS_PODS = 1;

/** Workloads of every kind are created, admitted, evicted and readmitted. Then the operators restart. */
export const churn: Scenario = {
  jobController: true,
  async run(stage, { sized }) {
    const count = sized(50);
    const namespace = await stage.cluster.createNamespace('churn');
    const { client } = stage.cluster;
    await client.create(draft.runtimes, draft.runtime(namespace));
    // Trainer's webhook reads the runtime from a cache.
    await eventually(() =>
      client.create(draft.trainJobs, draft.trainJob(namespace, 'probe', 2), { dryRun: true }),
    );
    const failedCalls = await stage.failedWebhookCalls();
    const before = stage.usage();
    const { seconds, cpuSeconds, writes } = await stage.costOf(() => moveWorkloads(stage, namespace, count));
    const after = stage.usage();
    return {
      ...countByRequest(writes),
      churnSeconds: seconds,
      churnCpuSeconds: cpuSeconds,
      churnPeakMiB: after.peakMiB,
      churnWrites: writes.length,
      churnRefusedPercent: (100 * writes.filter(({ code = 0 }) => code >= 400).length) / writes.length,
      churnCpuMsEach: (1000 * cpuSeconds) / (4 * count),
      churnKiBEach: (1024 * (after.peakMiB - before.residentMiB)) / (4 * count),
      churnFailedCalls: (await stage.failedWebhookCalls()) - failedCalls,
      restartWrites: await writesOfRestart(stage, namespace),
    };
  },
};

async function moveWorkloads(stage: Stage, namespace: string, count: number): Promise<void> {
  const { client, kueue } = stage.cluster;
  const allJobs = matching(
    stage.informers.for(jobs, { metadataOnly: true }),
    ({ metadata }) => metadata.ownerReferences?.[0]?.kind === draft.jobSets.kind,
  );
  const allPods = matching(stage.informers.for(pods, { metadataOnly: true }), () => true);
  // An MPIJob counts only pods that run, and there are no nodes.
  const active = [draft.jobSets, draft.trainJobs].map((kind) =>
    matching(
      stage.informers.for(kind),
      (workload) => !workload.metadata.ownerReferences && hasActive(getPath(workload, kind.countsPath)),
    ),
  );
  const until = (what: string, podsEach: number, activeOfEachKind: number): Promise<void> =>
    stage.until(
      what,
      () => allPods.size === count * podsEach && active.every(({ size }) => size === activeOfEachKind),
    );

  const queued: KubeObject[] = [];
  await eightAtATime(numbered('n', count), async (suffix) => {
    queued.push(
      await client.create(draft.jobSets, draft.jobSet(namespace, `set-${suffix}`, 4)),
      await client.create(draft.mpiJobs, draft.mpiJob(namespace, `mpi-${suffix}`, 4, true)),
      await client.create(draft.trainJobs, draft.trainJob(namespace, `train-${suffix}`, 2)),
    );
    await client.create(draft.pathwaysJobs, draft.pathwaysJob(namespace, `ways-${suffix}`));
  });
  await stage.until('the Jobs', () => allJobs.size === count * JOBS_OF_JOBSETS);
  await until('the pods of the PathwaysJobs', PATHWAYS_PODS, 0);

  await eightAtATime(queued, (workload) => kueue.admit(workload, draft.flavor('spot')));
  await until('the admission', PATHWAYS_PODS + QUEUED_PODS, count);
  await eightAtATime(queued, (workload) => kueue.evict(workload));
  await until('the eviction', PATHWAYS_PODS, 0);
  await eightAtATime(queued, (workload) => kueue.admit(workload, draft.flavor('on-demand')));
  await until('the readmission', PATHWAYS_PODS + QUEUED_PODS, count);
}

function hasActive(counts: unknown): boolean {
  return Object.values((counts ?? {}) as Record<string, { active?: number }>).some(({ active }) => active);
}

async function writesOfRestart(stage: Stage, namespace: string): Promise<number> {
  await stage.stopOperators();
  const before = stage.writes().length;
  await stage.startOperators();
  await stage.untilQuiet();
  const writes = stage.writes().slice(before);
  return writes.filter((write) => write.namespace === namespace && write.resource !== 'events').length;
}
