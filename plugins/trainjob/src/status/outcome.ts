import { jobSets } from '@coxswain/plugin-jobset';
import { findCondition, isConditionTrue, withConditions } from '@coxswain/sdk';
import type { Condition, Effect, Observed } from '@coxswain/sdk';
import type { TrainJob, TrainJobStatus } from '../resource.ts';
import { runtimeKindFault } from '../runtime/lookups.ts';
import { deadlineOf } from './deadline.ts';

export const DEADLINE_EXCEEDED = 'DeadlineExceeded';

const JOB_SET_OUTCOMES = { Completed: 'Complete', Failed: 'Failed' };

export function isFinished({ status }: TrainJob): boolean {
  return isConditionTrue(status?.conditions, 'Complete') || isConditionTrue(status?.conditions, 'Failed');
}

/** The JobSet's terminal condition, under the type that a TrainJob has for it. */
export function jobSetOutcome({ metadata }: TrainJob, observed: Observed): Condition | undefined {
  const conditions = observed.child(jobSets, metadata.name)?.status?.conditions;
  for (const [jobSetType, type] of Object.entries(JOB_SET_OUTCOMES)) {
    const found = findCondition(conditions, jobSetType);
    if (found?.status !== 'True') continue;
    const { status, reason, message, lastTransitionTime } = found;
    return { type, status, reason, message, lastTransitionTime };
  }
  return undefined;
}

/** The failures that are the TrainJob's own, and the start of its deadline. A JobSet that has finished keeps its result, however late. */
export function decide(trainJob: TrainJob, observed: Observed): TrainJobStatus | undefined {
  const fail = (reason: string, message: string): TrainJobStatus => ({
    conditions: withConditions(
      trainJob.status?.conditions,
      [{ type: 'Failed', status: true, reason, message }],
      observed.now,
    ),
  });

  const kindFault = runtimeKindFault(trainJob);
  if (kindFault) return fail('TrainingRuntimeNotSupported', `spec.runtimeRef: ${kindFault}`);
  if (hasUnrecordedSuspension(trainJob, observed)) {
    // The status then turns this condition false as of now, which is when a deadline starts again.
    const suspended = { type: 'Suspended', status: true, reason: 'Suspended', message: '' };
    return { conditions: withConditions(trainJob.status?.conditions, [suspended], observed.now) };
  }
  const deadline = deadlineOf(trainJob, observed.now);
  if (!deadline || deadline > observed.now || jobSetOutcome(trainJob, observed)) return undefined;
  // Clients compare this message with Kubeflow Trainer's.
  return fail(DEADLINE_EXCEEDED, 'TrainJob exceeded its active deadline');
}

/** Whether it was suspended and resumed before Suspended=True could be stored. Its JobSet still shows that. */
function hasUnrecordedSuspension({ metadata, status }: TrainJob, observed: Observed): boolean {
  const jobSet = observed.child(jobSets, metadata.name);
  if (observed.suspended || !jobSet?.spec.suspend) return false;
  const [ours, theirs] = [status, jobSet.status].map((each) => findCondition(each?.conditions, 'Suspended'));
  if (ours?.status !== 'False') return ours === undefined;
  // A time in the future would be decided again in every reconcile.
  const suspendedAt = theirs?.status === 'True' ? new Date(theirs.lastTransitionTime ?? NaN) : undefined;
  return (
    !!suspendedAt && suspendedAt > new Date(ours.lastTransitionTime ?? NaN) && suspendedAt <= observed.now
  );
}

export function wakeAtDeadline(trainJob: TrainJob, { now }: Observed): Effect[] {
  const at = isFinished(trainJob) ? undefined : deadlineOf(trainJob, now);
  return at ? [{ type: 'wake', at }] : [];
}
