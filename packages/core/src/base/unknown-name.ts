import { distance } from 'fastest-levenshtein';

/** `unknown feature gate "RestartJobs"; did you mean "RestartJob"?`, or the choices when none is near. */
export function describeUnknown(what: string, given: string, known: readonly string[]): string {
  const start = `unknown ${what} ${JSON.stringify(given)}`;
  const gapTo = (name: string): number => distance(given.toLowerCase(), name.toLowerCase());
  const [nearest] = known.toSorted((left, right) => gapTo(left) - gapTo(right));
  if (nearest === undefined) return `${start}; there are none`;
  return gapTo(nearest) <= Math.max(given.length, nearest.length) / 2
    ? `${start}; did you mean "${nearest}"?`
    : `${start}; choose from ${known.join(', ')}`;
}
