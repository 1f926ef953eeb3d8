import { changeOf, explains, matches } from './difference.ts';
import type { DeliberateDifference, Difference } from './difference.ts';

/** What one comparison found, or why it could not be made. */
export interface Outcome {
  check: string;
  differences: Difference[];
  error?: string;
  notes?: string[];
}

export interface Report {
  lines: string[];
  failed: number;
}

export function passes({ check, differences, error }: Outcome, deliberate: DeliberateDifference[]): boolean {
  return (
    error === undefined &&
    differences.every((difference) => deliberate.some((entry) => explains(entry, check, difference)))
  );
}

/** `skipped` names the checks that a filter left out: an entry that may be about one of them is not stale. */
export function report(outcomes: Outcome[], deliberate: DeliberateDifference[], skipped: string[]): Report {
  const unknown = [
    ...skipped,
    ...outcomes.filter(({ error }) => error !== undefined).map(({ check }) => check),
  ];
  const stale = deliberate.filter(
    (entry) =>
      !unknown.some((check) => matches(entry.check, check)) &&
      !outcomes.some(({ check, differences }) => differences.some((found) => explains(entry, check, found))),
  );
  const passed = outcomes.filter((outcome) => passes(outcome, deliberate)).length;
  const failed = outcomes.length - passed + stale.length;
  const lines = [
    ...outcomes.flatMap((outcome) => [
      `${passes(outcome, deliberate) ? 'ok  ' : 'FAIL'} ${outcome.check}`,
      ...detailsOf(outcome, deliberate).map((line) => `       ${line}`),
    ]),
    ...stale.map(
      ({ check, change, path }) => `FAIL ${check}: no longer differs as listed: ${change} ${path}`,
    ),
    `${passed} passed, ${failed} failed`,
  ];
  return { lines, failed };
}

function detailsOf(
  { check, differences, error, notes = [] }: Outcome,
  deliberate: DeliberateDifference[],
): string[] {
  const byReason = Map.groupBy(
    differences,
    (difference) => deliberate.find((entry) => explains(entry, check, difference))?.reason,
  );
  return [
    ...(error === undefined ? [] : [error]),
    ...notes,
    ...[...byReason].flatMap(([reason, group]) =>
      reason === undefined
        ? ['Unexplained:', ...group.flatMap((difference) => [headline(difference), ...bothSides(difference)])]
        : [`Deliberate: ${reason}`, ...group.map(headline)],
    ),
  ];
}

function headline(difference: Difference): string {
  return `  ${changeOf(difference)} ${difference.path}`;
}

function bothSides({ ours, upstream }: Difference): string[] {
  const show = (value: unknown): string => (value === undefined ? 'absent' : JSON.stringify(value));
  return [`    ours:     ${show(ours)}`, `    upstream: ${show(upstream)}`];
}
