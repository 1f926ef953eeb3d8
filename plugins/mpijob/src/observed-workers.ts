import { pods } from '@coxswain/sdk';
import type { KubeObject, Observed, Pod } from '@coxswain/sdk';
import { workerPrefix } from './names.ts';

const INDEX = /^(0|[1-9]\d*)$/;

/**
 * The job's own Pods that are named as workers 0 to `count - 1`, in no order. It walks the Pods that exist,
 * so an absurd count costs nothing.
 */
export function observedWorkers(jobName: string, count: number, observed: Observed): Pod[] {
  const prefix = workerPrefix(jobName);
  return observed.children(pods).filter(({ metadata: { name } }) => {
    const index = name.slice(prefix.length);
    return name.startsWith(prefix) && INDEX.test(index) && Number(index) < count;
  });
}

export function isTerminating(object: KubeObject): boolean {
  return object.metadata.deletionTimestamp !== undefined;
}

/** Running, and not on its way out. */
export function isUp(pod: Pod): boolean {
  return pod.status?.phase === 'Running' && !isTerminating(pod);
}
