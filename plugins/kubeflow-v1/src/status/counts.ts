import type { Job, Role } from '../framework.ts';
import { roleLabels } from '../names.ts';
import type { ObservedPod, PodState } from '../observed-pods.ts';
import type { ReplicaStatus } from '../schema/status.ts';
import { hasEnded } from './conditions.ts';

export function countsOf(
  job: Job,
  role: Role,
  pods: readonly ObservedPod[],
  isSuccess: boolean,
): ReplicaStatus {
  const count = (...states: PodState[]): number =>
    pods.filter((pod) => pod.role === role && states.includes(pod.state)).length;
  const failedNow = count('replaced', 'ignored', 'fatal');
  const now = { active: count('active'), succeeded: count('succeeded'), failed: failedNow };
  const atEnd = hasEnded(job.status.conditions) ? job.status.replicaStatuses?.[role.type] : now;
  const { active = 0, succeeded = 0, failed = 0 } = atEnd ?? {};
  // After a success, what still ran counts as succeeded. After a failure, a clean-up must not lower the counts.
  const counts = isSuccess
    ? { succeeded: succeeded + active, failed }
    : { ...now, succeeded: Math.max(succeeded, now.succeeded), failed: Math.max(failed, now.failed) };
  const selector = Object.entries(roleLabels(job, role)).map((pair) => pair.join('='));
  const nonZero = Object.fromEntries(Object.entries(counts).filter(([, value]) => value));
  return { ...nonZero, ...(job.framework.resource.scale && { selector: selector.join() }) };
}
