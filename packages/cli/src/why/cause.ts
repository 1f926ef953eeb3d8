/** The values of `cause` in the JSON output. */
export type CauseName =
  | 'finished'
  | 'deleting'
  | 'invalid-spec'
  | 'refused-child'
  | 'queue'
  | 'no-operator'
  | 'operator'
  | 'quota'
  | 'managed-elsewhere'
  | 'suspended'
  | 'node-lost'
  | 'terminating'
  | 'recovering'
  | 'pod-failed'
  | 'stuck'
  | 'gate'
  | 'no-matching-node'
  | 'image'
  | 'container'
  | 'action'
  | 'startup-order'
  | 'starting'
  | 'running'
  | 'unknown';

export interface Cause {
  name: CauseName;
  /** Follows the workload's name in a sentence: `waits for…`, `is…`. */
  predicate: string;
}

/** `Job a`, or `Job a and 3 more`. */
export function firstAndRest(titles: readonly string[]): string {
  return titles.length > 1 ? `${titles[0] ?? ''} and ${titles.length - 1} more` : (titles[0] ?? '');
}

export function withDetail(text: string, detail: string | undefined): string {
  return detail ? `${text}: ${detail}` : text;
}
