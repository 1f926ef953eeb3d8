import { isConditionTrue, timestamp } from '@coxswain/sdk';
import type { Observed } from '@coxswain/sdk';
import { waitsForGroup } from '../children/pod-group.ts';
import type { Job, Settings } from '../framework.ts';
import { inState, observedPods } from '../observed-pods.ts';
import type { ObservedPod } from '../observed-pods.ts';
import { countReplacements } from '../replacements.ts';
import type { JobStatus } from '../schema/status.ts';
import { afterSteps, hasEnded } from './conditions.ts';
import type { Step } from './conditions.ts';
import { replicaStatuses } from './counts.ts';
import { describeFailure, outcomeOf } from './outcome.ts';

export function decide(job: Job, observed: Observed): JobStatus | undefined {
  const replacedPods = observed.suspended ? undefined : countReplacements(job, observedPods(job, observed));
  return replacedPods && { replacedPods };
}

export function status(job: Job, observed: Observed<Settings>): JobStatus {
  const { conditions, completionTime = timestamp(observed.now) } = job.status;
  const pods = observedPods(job, observed);
  // The Training Operator leaves a job that failed by an exit code without a completion time.
  const next = hasEnded(conditions) ? { conditions, completionTime } : advance(job, pods, observed);
  return { ...next, replicaStatuses: replicaStatuses(job, pods, next.conditions) };
}

/** The conditions and times of a job that had not ended before this reconcile. */
function advance(job: Job, pods: readonly ObservedPod[], observed: Observed<Settings>): JobStatus {
  const { conditions: stored = [] } = job.status;
  const now = timestamp(observed.now);
  const steps: [Step, string][] = [['Created', 'The job is accepted']];
  const conditionsWith = (last: [Step, string] | undefined): JobStatus['conditions'] =>
    afterSteps(stored, job.framework.resource.kind, last ? [...steps, last] : steps, now);
  if (observed.suspended)
    return { conditions: conditionsWith(['Suspended', 'The job is suspended']), replacedPods: undefined };

  const resumes = isConditionTrue(stored, 'Suspended');
  if (resumes) steps.push(['Resumed', 'The job is resumed']);
  const startTime = resumes
    ? now
    : (job.status.startTime ?? (waitsForGroup(job, observed) ? undefined : now));
  const outcome = outcomeOf(job, pods, startTime, observed.now);
  return outcome
    ? { conditions: conditionsWith([outcome.type, outcome.message]), startTime, completionTime: now }
    : { conditions: conditionsWith(progressOf(job, pods)), startTime };
}

/** A job that runs goes on doing so while it grows. */
function progressOf(job: Job, pods: readonly ObservedPod[]): [Step, string] | undefined {
  const [[failed], [lost]] = [inState(pods, 'replaced'), inState(pods, 'lost')];
  if (failed) return ['Restarting', `${describeFailure(failed)}, and is replaced`];
  if (runs(job, pods)) return ['Running', 'The pods that the job needs are running'];
  const isInterrupted = lost && isConditionTrue(job.status.conditions, 'Running');
  return isInterrupted
    ? ['Restarting', `Pod ${lost.pod.metadata.name} was deleted, and is replaced`]
    : undefined;
}

/** Kueue takes `Running` to mean that the pods are ready, so a leader alone is not enough. */
function runs(job: Job, pods: readonly ObservedPod[]): boolean {
  const { leader, workers, total, policy, framework } = job;
  const spare = Math.max((workers?.count ?? 0) - (framework.leastWorkers?.(job) ?? Infinity), 0);
  const needed = Math.min(total - spare, policy.schedulingPolicy?.minAvailable ?? total);
  const deciding = leader ?? workers;
  const isLed = inState(pods, 'active').some(({ role }) => role === (deciding ?? role));
  return isLed && inState(pods, 'active', 'succeeded', 'ignored').length >= needed;
}
