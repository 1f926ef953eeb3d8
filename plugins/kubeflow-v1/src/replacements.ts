// Nothing remembers a failed pod once it has gone, so it is counted in status before it is deleted.
import type { Job } from './framework.ts';
import { inState, type ObservedPod } from './observed-pods.ts';
import type { JobStatus } from './schema/status.ts';

const markOf = ({ pod }: ObservedPod): string => pod.metadata.uid.slice(-12);

/** The new count, if some pod has yet to be counted. */
export function countReplacements({ status }: Job, pods: readonly ObservedPod[]): JobStatus['replacedPods'] {
  const last = inState(pods, 'replaced').map(markOf);
  const added = new Set(last).difference(new Set(status.replacedPods?.last)).size;
  return added > 0 ? { count: (status.replacedPods?.count ?? 0) + added, last } : undefined;
}

/** The Training Operator's CRD drops the count. Under it, pods are replaced all the same. */
export function dueForReplacement({ status }: Job, pods: readonly ObservedPod[]): Set<string> {
  const counted = status.replacedPods && new Set(status.replacedPods.last);
  const failed = inState(pods, 'replaced').filter((each) => counted?.has(markOf(each)) ?? true);
  return new Set([...failed, ...inState(pods, 'lost')].map(({ pod }) => pod.metadata.name));
}
