import { pods } from '@coxswain/sdk';
import type { KubeObject, Observed, Pod } from '@coxswain/sdk';
import { workerIndex } from './names.ts';

/** Several hooks of one reconcile ask about the same thousands of Pods. */
const lastWorkers = new WeakMap<
  readonly Pod[],
  { jobName: string; count: number; workers: readonly Pod[] }
>();

/**
 * The job's own Pods that are named as workers 0 to `count - 1`, in no order. It walks the Pods that exist,
 * so an absurd count costs nothing.
 */
export function observedWorkers(jobName: string, count: number, observed: Observed): readonly Pod[] {
  const all = observed.children(pods);
  const known = lastWorkers.get(all);
  if (known?.jobName === jobName && known.count === count) return known.workers;
  const workers = all.filter(({ metadata }) => (workerIndex(jobName, metadata.name) ?? Infinity) < count);
  // A list that can change is no key.
  if (Object.isFrozen(all)) lastWorkers.set(all, { jobName, count, workers });
  return workers;
}

export function isTerminating(object: KubeObject): boolean {
  return object.metadata.deletionTimestamp !== undefined;
}

/** Running, and not on its way out. */
export function isUp(pod: Pod): boolean {
  return pod.status?.phase === 'Running' && !isTerminating(pod);
}
