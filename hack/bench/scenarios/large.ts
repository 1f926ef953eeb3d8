import { setTimeout as sleep } from 'node:timers/promises';
import { controllerUidOf, jobs, pods, timestamp, type KubeObject } from '@coxswain/sdk';
import type { Figures } from '../results.ts';
import type { Stage } from '../stage.ts';
import { percentile } from '../statistics.ts';
import { matching, secondsOf } from '../work.ts';
import * as draft from '../workloads.ts';
import { floors } from './floors.ts';
import type { Scenario } from './scenario.ts';

const PROBE_PAUSE_MS = 50;
const PLACEMENT = draft.flavor('spot');

/** One JobSet is resumed and then restarted, and one MPIJob starts. No Job controller competes. */
export const large: Scenario = {
  jobController: false,
  async run(stage, { sized, withFloors }) {
    const size = sized(1000);
    const namespace = await stage.cluster.createNamespace('large');
    const failedCalls = await stage.failedWebhookCalls();
    const idleMiB = stage.usage().residentMiB;
    const big = await createJobSet(stage, namespace, 'big', size);
    const small = await createJobSet(stage, namespace, 'small', 2);

    const measure = async (row: string, work: () => Promise<Figures>): Promise<Figures> => {
      const before = stage.usage().cpuSeconds;
      const figures = await work();
      await stage.untilQuiet();
      return { ...figures, [`${row}CpuMsEach`]: (1000 * (stage.usage().cpuSeconds - before)) / size };
    };
    await stage.untilQuiet();
    const figures = {
      ...(await measure('resume', () => resume(stage, big, small, size))),
      ...(await measure('recreate', () => restart(stage, big, size))),
      ...(await measure('mpi', () => startMpiJob(stage, namespace, size))),
      largeKiBEach: (1024 * (stage.usage().peakMiB - idleMiB)) / (2 * size),
      largeFailedCalls: (await stage.failedWebhookCalls()) - failedCalls,
    };
    return withFloors ? { ...figures, ...(await floors(stage, big)) } : figures;
  },
};

function jobsOf(stage: Stage, owner: KubeObject, test: (job: KubeObject) => boolean): ReadonlySet<string> {
  const informer = stage.informers.for(jobs, { metadataOnly: true });
  return matching(informer, (job) => controllerUidOf(job) === owner.metadata.uid && test(job));
}

async function createJobSet(
  stage: Stage,
  namespace: string,
  name: string,
  size: number,
): Promise<KubeObject> {
  const jobSet = await stage.cluster.client.create(draft.jobSets, draft.jobSet(namespace, name, size));
  const made = jobsOf(stage, jobSet, () => true);
  await stage.until(`the Jobs of ${name}`, () => made.size === size);
  return jobSet;
}

async function resume(stage: Stage, big: KubeObject, small: KubeObject, size: number): Promise<Figures> {
  const { client, kueue } = stage.cluster;
  const { namespace } = big.metadata;
  const isEdited = ({ metadata }: KubeObject): boolean => metadata.generation !== 1;
  const [bigResumed, smallResumed] = [jobsOf(stage, big, isEdited), jobsOf(stage, small, isEdited)];
  const timeResume = (jobSet: KubeObject, isDone: () => boolean): Promise<number> =>
    secondsOf(async () => {
      await kueue.admit(jobSet, PLACEMENT);
      await stage.until(`the resume of ${jobSet.metadata.name}`, isDone);
    });
  const underWay = stage.until('the first Job to resume', () => bigResumed.size > 0);
  const probe = async (): Promise<number[]> => {
    const seconds = [];
    do {
      const manifest = draft.jobSet(namespace, 'probe', 2);
      seconds.push(await secondsOf(() => client.create(draft.jobSets, manifest, { dryRun: true })));
      await sleep(PROBE_PAUSE_MS);
    } while (bigResumed.size < size);
    return seconds;
  };

  const [resumeSeconds, smallResumeSeconds, probes] = await Promise.all([
    timeResume(big, () => bigResumed.size === size),
    underWay.then(() => timeResume(small, () => smallResumed.size === 2)),
    underWay.then(probe),
  ]);
  // The watch shows only that each Job was edited.
  for await (const page of client.pages(jobs, { namespace })) {
    const wrong = page.find(({ spec }) => spec.suspend === true || !spec.template.spec?.nodeSelector);
    if (wrong) throw new Error(`Job ${wrong.metadata.name} was edited, but not placed and resumed`);
  }
  return { resumeSeconds, smallResumeSeconds, admissionP99Ms: 1000 * percentile(probes, 99) };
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
