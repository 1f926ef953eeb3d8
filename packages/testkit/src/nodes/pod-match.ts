import type { Pod, StringMap } from '@coxswain/sdk';

/** A namespace, one pod, every pod with some properties, or a predicate. */
export type PodMatch =
  string | Pod | { namespace?: string; name?: string; labels?: StringMap } | ((pod: Pod) => boolean);

export function matches(match: PodMatch, pod: Pod): boolean {
  const { metadata } = pod;
  if (typeof match === 'string') return metadata.namespace === match;
  if (typeof match === 'function') return match(pod);
  if ('metadata' in match) return metadata.uid === match.metadata.uid;
  const { namespace = metadata.namespace, name = metadata.name, labels = {} } = match;
  return (
    namespace === metadata.namespace &&
    name === metadata.name &&
    Object.entries(labels).every(([key, value]) => metadata.labels?.[key] === value)
  );
}

export function namespaceOf(match: PodMatch): string | undefined {
  if (typeof match === 'string') return match;
  if (typeof match === 'function') return undefined;
  return 'metadata' in match ? match.metadata.namespace : match.namespace;
}

export function describeMatch(match: PodMatch): string {
  if (typeof match === 'string') return `namespace ${match}`;
  if (typeof match === 'function') return match.toString();
  return 'metadata' in match ? `pod ${match.metadata.name}` : JSON.stringify(match);
}

export function hasEnded(pod: Pod): boolean {
  return pod.status?.phase === 'Succeeded' || pod.status?.phase === 'Failed';
}

/** Neither ended nor being deleted. */
export function isLive(pod: Pod): boolean {
  return !hasEnded(pod) && !pod.metadata.deletionTimestamp;
}
