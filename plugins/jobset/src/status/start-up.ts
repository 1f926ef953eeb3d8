import { replicasOf } from '../entries.ts';
import type { JobSet } from '../resource.ts';
import type { Census, Tally } from './census.ts';

export function startsInOrder(jobSet: JobSet): boolean {
  return jobSet.spec.startupPolicy?.startupPolicyOrder === 'InOrder';
}

/** Readiness left over from before a suspension does not count, or a quick resume would skip the order. */
export function hasStarted({ entry, counts, stopping }: Tally): boolean {
  return counts.ready - stopping + counts.succeeded + counts.failed === replicasOf(entry);
}

/** The names of the entries whose Jobs may not be created or resumed yet. */
export function waitingEntries(jobSet: JobSet, census: Census): Set<string> {
  const ordered = startsInOrder(jobSet) && jobSet.spec.suspend !== true;
  const waiting = new Set<string>();
  let earlierStarted = true;
  for (const [name, tally] of census.tallies) {
    if ((ordered && !earlierStarted) || !dependenciesHold(tally, census)) waiting.add(name);
    earlierStarted &&= hasStarted(tally);
  }
  return waiting;
}

function dependenciesHold({ entry }: Tally, census: Census): boolean {
  return (entry.dependsOn ?? []).every(({ name, status }) => {
    const other = census.tallies.get(name);
    if (!other) return false;
    return status === 'Ready' ? hasStarted(other) : other.counts.succeeded === replicasOf(other.entry);
  });
}
