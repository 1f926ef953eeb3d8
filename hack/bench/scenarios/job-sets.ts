// The steps that several scenarios take with a large JobSet.
import { setTimeout as sleep } from 'node:timers/promises';
import { controllerUidOf, jobs, type KubeObject } from '@coxswain/sdk';
import type { Stage } from '../stage.ts';
import { matching, secondsOf } from '../work.ts';
import * as draft from '../workloads.ts';

export function jobsOf(
  stage: Stage,
  owner: KubeObject,
  test: (job: KubeObject) => boolean,
): ReadonlySet<string> {
  const informer = stage.informers.for(jobs, { metadataOnly: true });
  return matching(informer, (job) => controllerUidOf(job) === owner.metadata.uid && test(job));
}

export function editedJobsOf(stage: Stage, jobSet: KubeObject): ReadonlySet<string> {
  return jobsOf(stage, jobSet, ({ metadata }) => metadata.generation !== 1);
}

/** It is suspended. */
export async function createJobSet(
  stage: Stage,
  [namespace, name]: [string, string],
  size: number,
  pod?: object,
): Promise<KubeObject> {
  const jobSet = await stage.cluster.client.create(draft.jobSets, draft.jobSet(namespace, name, size, pod));
  const made = jobsOf(stage, jobSet, () => true);
  await stage.until(`the Jobs of ${name}`, () => made.size === size);
  return jobSet;
}

export function timeResume(stage: Stage, jobSet: KubeObject, size: number): Promise<number> {
  const edited = editedJobsOf(stage, jobSet);
  return secondsOf(async () => {
    await stage.cluster.kueue.admit(jobSet, draft.flavor('spot'));
    await stage.until(`the resume of ${jobSet.metadata.name}`, () => edited.size === size);
  });
}

/** The watch shows only that each Job was edited. */
export async function requireResumed(stage: Stage, namespace: string): Promise<void> {
  for await (const page of stage.cluster.client.pages(jobs, { namespace })) {
    const wrong = page.find(({ spec }) => spec.suspend === true || !spec.template.spec?.nodeSelector);
    if (wrong) throw new Error(`Job ${wrong.metadata.name} was edited, but not placed and resumed`);
  }
}

/** Times dry-run creates, which pass both webhooks, one after another. */
export async function probeAdmission(
  stage: Stage,
  namespace: string,
  pauseMs: number,
  isOver: () => boolean,
): Promise<number[]> {
  const manifest = draft.jobSet(namespace, 'probe', 2);
  const seconds = [];
  do {
    seconds.push(
      await secondsOf(() => stage.cluster.client.create(draft.jobSets, manifest, { dryRun: true })),
    );
    await sleep(pauseMs);
  } while (!isOver());
  return seconds;
}
