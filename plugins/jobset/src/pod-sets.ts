import type { Observed, PodSet } from '@coxswain/sdk';
import { entriesOf, replicasOf } from './entries.ts';
import { KEYS } from './keys.ts';
import type { JobSet, JobSetSpec, ReplicatedJob } from './resource.ts';
import { takeCensus } from './status/census.ts';

function podsPerJob({ template }: ReplicatedJob): number {
  const { parallelism = 1, completions = parallelism } = template.spec ?? {};
  return Math.max(Math.min(parallelism, completions), 0);
}

/**
 * One pod set for each replicated job, named and ranked as Kueue does it. `statuses` is the `replicatedJobsStatus`
 * of the JobSet, once that exists.
 */
export function podSetsOfJobSet(
  { replicatedJobs = [] }: JobSetSpec,
  statuses: readonly { name: string; succeeded: number }[] = [],
): PodSet[] {
  const succeeded = new Map(statuses.map((status) => [status.name, status.succeeded]));
  return replicatedJobs.map((entry) => ({
    name: entry.name,
    count: replicasOf(entry) * podsPerJob(entry),
    template: entry.template.spec?.template ?? {},
    // A JobSet's Jobs are indexed unless they say otherwise.
    indexLabel: entry.template.spec?.completionMode === 'NonIndexed' ? undefined : KEYS.completionIndex,
    groups: { label: KEYS.jobIndex, count: replicasOf(entry) },
    finished: Math.min(succeeded.get(entry.name) ?? 0, replicasOf(entry)) * podsPerJob(entry),
  }));
}

/** From the Jobs, since the stored status is written after the children are planned. */
export function podSets(jobSet: JobSet, observed: Observed): PodSet[] {
  const { tallies } = takeCensus(jobSet, observed);
  return podSetsOfJobSet(
    jobSet.spec,
    Array.from(tallies, ([name, { counts }]) => ({ name, succeeded: counts.succeeded })),
  );
}

/** Jobs that wait for others to complete may do so for hours, and a queue would evict the workload for that. */
function isReady(jobSet: JobSet): boolean {
  const statuses = new Map(jobSet.status?.replicatedJobsStatus?.map((status) => [status.name, status]));
  const waiting = new Set<string>();
  const complete = new Set<string>();
  for (const entry of entriesOf(jobSet)) {
    const { ready = 0, succeeded = 0 } = statuses.get(entry.name) ?? {};
    const waits = entry.dependsOn?.some(({ name, status }) =>
      status === 'Complete' ? !complete.has(name) : waiting.has(name),
    );
    if (waits) waiting.add(entry.name);
    else if (ready + succeeded < replicasOf(entry)) return false;
    if (succeeded >= replicasOf(entry)) complete.add(entry.name);
  }
  return true;
}

export function countPods(jobSet: JobSet): { active: number; isReady: boolean } {
  const sets = podSetsOfJobSet(jobSet.spec, jobSet.status?.replicatedJobsStatus);
  const active = sets.reduce((sum, { count, finished = 0 }) => sum + count - finished, 0);
  return { active, isReady: isReady(jobSet) };
}
