import { isConditionTrue } from '@coxswain/sdk';
import type { Pod } from '@coxswain/sdk';
import { isUp } from '../observed-workers.ts';
import type { ReplicaStatus } from '../schema/status.ts';
import type { Launcher } from './launcher.ts';

/** Once the Job is gone, as after its TTL, the stored counts are all that is left of it. */
export function launcherCounts(
  launcher: Launcher | undefined,
  stored: ReplicaStatus | undefined,
  suspended: boolean,
): ReplicaStatus | undefined {
  if (!launcher) return stored && withoutZeros({ succeeded: stored.succeeded, failed: stored.failed });
  const { status } = launcher.job;
  // A queue frees quota once nothing is active, and a pod on a lost node may terminate for ever.
  const pods = suspended ? launcher.pods.filter(isUp) : launcher.pods;
  return withoutZeros({
    active: launcher.finished ? 0 : inPhase(pods, 'Running'),
    succeeded: isConditionTrue(status?.conditions, 'Complete') ? 1 : 0,
    failed: status?.failed,
  });
}

export function workerCounts(workers: readonly Pod[]): ReplicaStatus {
  return withoutZeros({
    active: inPhase(workers, 'Running'),
    succeeded: inPhase(workers, 'Succeeded'),
    failed: inPhase(workers, 'Failed'),
  });
}

/** Empty once the workers are being deleted. Until then a queue must not give their quota away. */
export function suspendedWorkerCounts(workers: readonly Pod[]): ReplicaStatus {
  return withoutZeros({ active: workers.filter(isUp).length });
}

function inPhase(pods: readonly Pod[], phase: string): number {
  return pods.filter((pod) => pod.status?.phase === phase).length;
}

function withoutZeros(counts: Pick<ReplicaStatus, 'active' | 'succeeded' | 'failed'>): ReplicaStatus {
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count));
}
