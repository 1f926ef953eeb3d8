import { isConditionTrue } from '@coxswain/sdk';
import type { Job } from '../framework.ts';
import { roleLabels } from '../names.ts';
import type { ObservedPod, PodState } from '../observed-pods.ts';
import type { JobCondition, ReplicaStatus } from '../schema/status.ts';
import { hasEnded } from './conditions.ts';

/** `conditions` are those that are stored along with the result. */
export function replicaStatuses(
  job: Job,
  pods: readonly ObservedPod[],
  conditions: readonly JobCondition[] | undefined,
): Record<string, ReplicaStatus> {
  const byRole = Map.groupBy(pods, ({ role }) => role);
  const hadEnded = hasEnded(job.status.conditions);
  const entries = job.roles.map((role): [string, ReplicaStatus] => {
    const count = (...states: PodState[]): number =>
      byRole.get(role)?.filter(({ state }) => states.includes(state)).length ?? 0;
    const now = {
      active: count('active'),
      succeeded: count('succeeded'),
      failed: count('replaced', 'ignored', 'fatal'),
    };
    const before = {
      active: 0,
      succeeded: 0,
      failed: 0,
      ...(hadEnded ? job.status.replicaStatuses?.[role.type] : now),
    };
    // After a success, what still ran counts as succeeded. After a failure, a clean-up must not lower the counts.
    const counts = isConditionTrue(conditions, 'Succeeded')
      ? { succeeded: before.succeeded + before.active, failed: before.failed }
      : {
          active: now.active,
          succeeded: Math.max(before.succeeded, now.succeeded),
          failed: Math.max(before.failed, now.failed),
        };
    const selector = Object.entries(roleLabels(job, role))
      .map((pair) => pair.join('='))
      .join();
    const nonZero = Object.fromEntries(Object.entries(counts).filter(([, value]) => value));
    return [role.type, { ...nonZero, ...(job.framework.resource.scale && { selector }) }];
  });
  return Object.fromEntries(entries);
}
