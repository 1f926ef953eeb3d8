import { withConditions } from '@coxswain/sdk';
import type { Condition, ConditionUpdate, Observed } from '@coxswain/sdk';
import { replicasOf } from '../entries.ts';
import type { JobSet } from '../resource.ts';
import type { Census } from './census.ts';
import { hasStarted, startsInOrder, waitingEntries } from './start-up.ts';

const SUSPENDED = {
  type: 'Suspended',
  status: true,
  reason: 'SuspendedJobs',
  message: 'The Jobs are suspended',
};
const RESUMED = { type: 'Suspended', status: false, reason: 'ResumeJobs', message: 'The Jobs are resumed' };
const STARTING = {
  type: 'StartupPolicyInProgress',
  status: true,
  reason: 'InOrderStartupPolicyInProgress',
  message: 'The replicated jobs are starting one after another',
};
const STARTED = {
  type: 'StartupPolicyCompleted',
  status: true,
  reason: 'InOrderStartupPolicyCompleted',
  message: 'Every replicated job has started',
};

const RESTART_ENDINGS = {
  JobsReady: 'Every Job is ready again',
  JobSetSuspended: 'The JobSet was suspended',
  JobSetCompleted: 'The JobSet has completed',
  JobSetFailed: 'The JobSet has failed',
};

export function restartEnded(reason: keyof typeof RESTART_ENDINGS): ConditionUpdate {
  return { type: 'RestartingJobSet', status: false, reason, message: RESTART_ENDINGS[reason] };
}

export function isStartUpCondition({ type }: Condition): boolean {
  return type === STARTING.type || type === STARTED.type;
}

export function withUpdates(jobSet: JobSet, updates: Iterable<ConditionUpdate>, now: Date): Condition[] {
  return withConditions(jobSet.status?.conditions, updates, now);
}

/** The conditions of a JobSet that has not finished. */
export function progressConditions(
  jobSet: JobSet,
  census: Census,
  { suspended, now }: Observed,
): Condition[] {
  if (suspended) return withUpdates(jobSet, whileSuspended(census), now);
  if (!startsInOrder(jobSet)) return withUpdates(jobSet, whileRunning(jobSet, census), now);

  const [holds, lapsed] = census.tallies.values().every(hasStarted)
    ? [STARTED, STARTING]
    : [STARTING, STARTED];
  return withUpdates(jobSet, [holds, ...whileRunning(jobSet, census)], now).map((condition) =>
    condition.type === lapsed.type ? { ...condition, status: 'False' } : condition,
  );
}

function* whileSuspended({ tallies, outdated }: Census): Iterable<ConditionUpdate> {
  if (tallies.values().some(({ hasRunning }) => hasRunning)) return;
  yield SUSPENDED;
  // A restart that was decided while suspended shows as one until its old Jobs are on their way out.
  if (outdated.every((job) => job.metadata.deletionTimestamp !== undefined))
    yield restartEnded('JobSetSuspended');
}

function* whileRunning(jobSet: JobSet, census: Census): Iterable<ConditionUpdate> {
  const tallies = [...census.tallies.values()];
  if (tallies.every(({ entry, counts }) => counts.ready + counts.succeeded === replicasOf(entry))) {
    yield restartEnded('JobsReady');
  }
  if (startsInOrder(jobSet) && !tallies.every(hasStarted)) return;
  const waiting = waitingEntries(jobSet, census);
  if (tallies.every(({ entry, hasSuspended }) => !hasSuspended || waiting.has(entry.name))) yield RESUMED;
}
