import { pods } from '@coxswain/sdk';
import type { KubeObject, Observed, Pod } from '@coxswain/sdk';
import { workerIndex } from './names.ts';

/**
 * The job's own Pods that are named as workers 0 to `count - 1`, in no order. It walks the Pods that exist,
 * so an absurd count costs nothing.
 */
export function observedWorkers(jobName: string, count: number, observed: Observed): Pod[] {
  return observed
    .children(pods)
    .filter(({ metadata }) => (workerIndex(jobName, metadata.name) ?? Infinity) < count);
}

export function isTerminating(object: KubeObject): boolean {
  return object.metadata.deletionTimestamp !== undefined;
}

/** Running, and not on its way out. */
export function isUp(pod: Pod): boolean {
  return pod.status?.phase === 'Running' && !isTerminating(pod);
}
