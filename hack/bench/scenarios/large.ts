import { jobs, pods, timestamp, type KubeObject } from '@coxswain/sdk';
import type { Figures } from '../results.ts';
import type { Stage } from '../stage.ts';
import { matching, secondsOf } from '../work.ts';
import * as draft from '../workloads.ts';
import { floors } from './floors.ts';
import { createJobSet, jobsOf, requireResumed, timeResume } from './job-sets.ts';
import type { Scenario } from './scenario.ts';

/** One JobSet is resumed and then restarted, and one MPIJob starts. No Job controller competes. */
export const large: Scenario = {
  jobController: false,
  async run(stage, { sized, withFloors }) {
    const size = sized(1000);
    const namespace = await stage.cluster.createNamespace('large');
    const failedCalls = await stage.failedWebhookCalls();
    const idleMiB = stage.usage().residentMiB;
    const big = await createJobSet(stage, [namespace, 'big'], size);

    const measure = async (row: string, work: () => Promise<Figures>): Promise<Figures> => {
      const before = stage.usage().cpuSeconds;
      const figures = await work();
      await stage.untilQuiet();
      return { ...figures, [`${row}CpuMsEach`]: (1000 * (stage.usage().cpuSeconds - before)) / size };
    };
    await stage.untilQuiet();
    const figures = {
      ...(await measure('resume', () => resume(stage, big, size))),
      ...(await measure('recreate', () => restart(stage, big, size))),
      ...(await measure('mpi', () => startMpiJob(stage, namespace, size))),
      largeKiBEach: (1024 * (stage.usage().peakMiB - idleMiB)) / (2 * size),
      largeFailedCalls: (await stage.failedWebhookCalls()) - failedCalls,
    };
    return withFloors ? { ...figures, ...(await floors(stage, big)) } : figures;
  },
};

async function resume(stage: Stage, jobSet: KubeObject, size: number): Promise<Figures> {
  const resumeSeconds = await timeResume(stage, jobSet, size);
  await requireResumed(stage, jobSet.metadata.namespace);
  return { resumeSeconds };
}

async function restart(stage: Stage, jobSet: KubeObject, size: number): Promise<Figures> {
  const { namespace, name } = jobSet.metadata;
  const attemptOf = (job: KubeObject): unknown => job.metadata.labels?.['jobset.sigs.k8s.io/restart-attempt'];
  const recreated = jobsOf(stage, jobSet, (job) => attemptOf(job) === '1');
  const now = timestamp(new Date());
  const failure = { status: 'True', reason: 'BackoffLimitExceeded', lastTransitionTime: now };
  const conditions = ['FailureTarget', 'Failed'].map((type) => ({ type, ...failure }));
  const recreateSeconds = await secondsOf(async () => {
    await stage.cluster.client.patch(
      jobs,
      { namespace, name: `${name}-workers-0` },
      { type: 'merge', body: { status: { startTime: now, failed: 1, conditions } } },
      { subresource: 'status' },
    );
    await stage.until('the restart', () => recreated.size === size);
  });
  return { recreateSeconds };
}

async function startMpiJob(stage: Stage, namespace: string, size: number): Promise<Figures> {
  const informer = stage.informers.for(pods, { metadataOnly: true });
  await informer.whenSynced();
  const workers = matching(informer, () => true);
  const mpiSeconds = await secondsOf(async () => {
    await stage.cluster.client.create(draft.mpiJobs, draft.mpiJob(namespace, 'ranks', size, false));
    await stage.until('the workers', () => workers.size === size);
  });
  return { mpiSeconds };
}
