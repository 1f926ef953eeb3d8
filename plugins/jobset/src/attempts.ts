import type { Configuration, Job } from '@coxswain/sdk';
import { KEYS } from './keys.ts';
import type { JobSet, ReplicatedJobStatus } from './resource.ts';

/** The attempt that the Jobs of one entry should be on. */
export interface Attempts {
  readonly ofJobSet: number;
  /** By Job index, where a missing item is 0. Absent while single Jobs cannot be restarted. */
  readonly ofJobs?: readonly number[];
}

export function attemptsOf(
  jobSet: JobSet,
  entryStatus: ReplicatedJobStatus | undefined,
  { gates }: Configuration,
): Attempts {
  const ofJobSet = jobSet.status?.restarts ?? 0;
  return gates.RestartJob ? { ofJobSet, ofJobs: entryStatus?.jobRestarts ?? [] } : { ofJobSet };
}

/** Whether the Job belongs to an attempt that a restart has ended. */
export function isOutdated(job: Job, index: number, attempts: Attempts): boolean {
  return (
    attemptLabel(job, KEYS.restartAttempt) < attempts.ofJobSet ||
    attemptLabel(job, KEYS.jobRestartAttempt) < (attempts.ofJobs?.[index] ?? 0)
  );
}

/** A missing or garbled label reads as 0. Otherwise its Job could fail for ever and never be replaced. */
function attemptLabel(job: Job, key: string): number {
  return Math.max(Number(job.metadata.labels?.[key]) || 0, 0);
}

/** Of the JobSet and of single Jobs. */
export function allRestarts({ status }: JobSet): number {
  return (status?.replicatedJobsStatus ?? [])
    .flatMap(({ jobRestarts }) => jobRestarts ?? [])
    .reduce((sum, count) => sum + count, status?.restarts ?? 0);
}
