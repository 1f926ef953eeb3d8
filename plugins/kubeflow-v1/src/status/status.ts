import { isConditionTrue, timestamp, type Observed } from '@coxswain/sdk';
import { waitsForGroup } from '../children/pod-group.ts';
import type { Job, Settings } from '../framework.ts';
import { inState, observedPods, type ObservedPod } from '../observed-pods.ts';
import { countReplacements } from '../replacements.ts';
import type { JobStatus } from '../schema/status.ts';
import { conditionsAfter, hasEnded, type Step } from './conditions.ts';
import { countsOf } from './counts.ts';
import { deadlineOf, describeFailure, outcomeOf } from './outcome.ts';

export function decide(job: Job, observed: Observed): JobStatus | undefined {
  const replacedPods = observed.suspended ? undefined : countReplacements(job, observedPods(job, observed));
  return replacedPods && { replacedPods };
}

export function status(job: Job, observed: Observed<Settings>): JobStatus {
  const { conditions, completionTime = timestamp(observed.now) } = job.status;
  const pods = observedPods(job, observed);
  // The Training Operator leaves a job that failed by an exit code without a completion time.
  const next = hasEnded(conditions) ? { conditions, completionTime } : advance(job, pods, observed);
  const isSuccess = isConditionTrue(next.conditions, 'Succeeded');
  const counts = job.roles.map((role) => [role.type, countsOf(job, role, pods, isSuccess)] as const);
  return { ...next, replicaStatuses: Object.fromEntries(counts) };
}

/** The conditions and times of a job that had not ended before this reconcile. */
function advance(job: Job, pods: readonly ObservedPod[], observed: Observed<Settings>): JobStatus {
  const now = timestamp(observed.now);
  const steps: Step[] = [['Created', 'The job is accepted']];
  if (observed.suspended) {
    steps.push(['Suspended', 'The job is suspended']);
    return { conditions: conditionsAfter(job, steps, now), replacedPods: undefined };
  }
  const resumes = isConditionTrue(job.status.conditions, 'Suspended');
  if (resumes) steps.push(['Resumed', 'The job is resumed']);
  const starts = resumes || (!job.status.startTime && !waitsForGroup(job, observed));
  const startTime = starts ? now : job.status.startTime;
  const outcome = outcomeOf(job, pods, deadlineOf(job, startTime) <= observed.now.getTime());
  const last = outcome ?? progressOf(job, pods);
  if (last) steps.push(last);
  return { conditions: conditionsAfter(job, steps, now), startTime, ...(outcome && { completionTime: now }) };
}

/** A job that runs goes on doing so while it grows. */
function progressOf(job: Job, pods: readonly ObservedPod[]): Step | undefined {
  const [[failed], [lost]] = [inState(pods, 'replaced'), inState(pods, 'lost')];
  if (failed) return ['Restarting', `${describeFailure(failed)}, and is replaced`];
  if (runs(job, pods)) return ['Running', 'The pods that the job needs are running'];
  if (!isConditionTrue(job.status.conditions, 'Running')) return undefined;
  if (!lost)
    return job.total > 0 && inState(pods, 'active', 'succeeded').length === 0
      ? ['Restarting', 'Its pods have gone, and are made again']
      : undefined;
  return ['Restarting', `Pod ${lost.pod.metadata.name} was deleted, and is replaced`];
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
