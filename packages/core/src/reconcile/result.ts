import type { Effect, KubeObject, Problem } from '@coxswain/sdk';

/** What a step of a reconcile returns. The result of the whole is that of its steps, merged. */
export interface Result {
  readonly problems?: readonly Problem[];
  /** Requeue with back-off. */
  readonly retry?: boolean;
  /** Requeue after at most this long. */
  readonly requeueAfterMs?: number | undefined;
  readonly hadConflict?: boolean;
  /** What was seen turned out to be behind the cluster, so no status may be derived from it. */
  readonly isStale?: boolean;
  /** A child was created, suspended or resumed, and its own controller is about to answer. */
  readonly awaitsChildren?: boolean;
  /** What must happen to a child first, in words for the workload's owner. */
  readonly waitsFor?: string | undefined;
  /** No child waits to be created or resumed. */
  readonly isResumed?: boolean;
  /** The stored status tells what is true. */
  readonly isStatusStored?: boolean;
  /** Another controller runs the workload, so it gets no Event from us. */
  readonly isManagedElsewhere?: boolean;
  /** The standing warnings and gauges. */
  readonly effects?: readonly Effect[];
  /** Objects that name the workload as their controller and are not its children. */
  readonly foreign?: readonly KubeObject[];
}

/** Flags add up, lists are joined, and the earliest requeue wins. A problem that repeats is kept once. */
export function merge(...results: readonly (Result | undefined)[]): Result {
  const merged: Record<string, unknown> = {};
  for (const result of results) {
    for (const [field, value] of Object.entries(result ?? {}) as [string, unknown][]) {
      const earlier = merged[field];
      if (typeof value === 'number')
        merged[field] = Math.max(0, Math.min(value, Number(earlier ?? Infinity)));
      else if (Array.isArray(value) && Array.isArray(earlier)) merged[field] = earlier.concat(value);
      else if (value) merged[field] = value;
    }
  }
  const { problems = [] } = merged as Result;
  if (problems.length < 2) return merged;
  return {
    ...merged,
    problems: [...new Map(problems.map((problem) => [problem.message, problem])).values()],
  };
}
