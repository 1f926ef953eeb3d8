/** One place at which ours and upstream's differ. The side that lacks the value has `undefined`. */
export interface Difference {
  path: string;
  ours: unknown;
  upstream: unknown;
}

/** What we did, seen from upstream. */
export type Change = 'added' | 'removed' | 'changed';

/**
 * A difference that we make on purpose. Copy `check`, `path` and `change` from a failure of `make parity`:
 *
 *     { check: 'mpijob-pi*', path: 'jobs/*-launcher.spec.suspend', change: 'added', reason: 'Why ours is better.' }
 *
 * A `*` stands for any text. An entry that explains no difference fails the comparison too.
 */
export interface DeliberateDifference {
  /** An example, such as `jobset-group`, or a CRD, such as `trainjob-crd-trainingruntimes`. */
  check: string;
  path: string;
  change: Change;
  reason: string;
}

export function changeOf({ ours, upstream }: Difference): Change {
  if (upstream === undefined) return 'added';
  return ours === undefined ? 'removed' : 'changed';
}

export function matches(pattern: string, text: string): boolean {
  const literals = pattern.split('*').map((literal) => RegExp.escape(literal));
  return new RegExp(`^${literals.join('.*')}$`, 's').test(text);
}

export function explains(entry: DeliberateDifference, check: string, difference: Difference): boolean {
  return (
    entry.change === changeOf(difference) &&
    matches(entry.check, check) &&
    matches(entry.path, difference.path)
  );
}

/** The keys that either side has, in order. */
export function keysOfBoth(ours: object, upstream: object): string[] {
  return [...new Set([...Object.keys(ours), ...Object.keys(upstream)])].sort();
}
