import * as fc from 'fast-check';
import type { FaultPoints } from './environment.ts';
import { allOf } from './run-trial.ts';

/** A recording can hold a write that only a passing trouble caused, such as a Warning Event. The next will not. */
const RECORDINGS = 2;
export const FAULTS = ['crash', 'lost reply'] as const;

/** A fault for one phase of a run. */
export interface Aim {
  fault: (typeof FAULTS)[number];
  write: string;
  /** Among the writes of the phase that read the same. Without it, each of them gets the fault. */
  nth?: number;
}

/** What an undisturbed run wrote. */
export interface Recording {
  phases: readonly { name: string; writes: readonly string[] }[];
  /** Runs again with at most one aim for each phase, and says how many writes of each got the fault. */
  repeat(aims: readonly (Aim | undefined)[]): Promise<number[]>;
}

interface Point extends Required<Aim> {
  id: string;
}

/** An aim, and the points that it stands for. */
interface Attempt {
  aim: Aim;
  points: readonly Point[];
}

type Results = Map<string, 'hit' | 'merged'>;

/**
 * Gives each recorded write each fault, or throws. Changes to one object that arrive together cost one write, so
 * its n-th may not come. The change is then in one of the others, and a run with the fault at all of them finds it.
 */
export async function tryEveryPoint(record: () => Promise<Recording>, seed: number): Promise<FaultPoints> {
  const results: Results = new Map();
  for (let recordings = 1; ; recordings++) {
    const recording = await record();
    const phases = await Promise.all(recording.phases.map((phase) => shuffled(pointsOf(phase), seed)));
    const untried = (): Point[][] => phases.map((points) => points.filter(({ id }) => !results.has(id)));
    await attempt(recording, untried().map(oneByOne), results);
    await attempt(recording, untried().map(atEveryLikeWrite), results);

    const missed = untried().flat();
    if (missed.length === 0) {
      const all = phases.flat();
      return { tried: all.length, merged: all.filter(({ id }) => results.get(id) === 'merged').length };
    }
    if (recordings === RECORDINGS) {
      const lines = missed.map(({ id }) => `\n  ${id}`).sort();
      throw new Error(
        `writes of an undisturbed run did not come again, so these are untried:${lines.join('')}`,
      );
    }
  }
}

function pointsOf({ name, writes }: Recording['phases'][number]): Point[] {
  return writes.flatMap((write, index) => {
    const nth = writes.slice(0, index + 1).filter((other) => other === write).length;
    return FAULTS.map((fault) => ({ fault, write, nth, id: describeAim({ fault, write, nth }, name) }));
  });
}

export function describeAim({ fault, write, nth }: Aim, phase: string): string {
  return `a ${fault} at ${nth ? `write ${nth}` : 'every write'} of "${write}" in the phase ${phase}`;
}

/** The seed decides which faults meet in one run. */
async function shuffled(points: Point[], seed: number): Promise<Point[]> {
  const orders = fc.shuffledSubarray(points, { minLength: points.length });
  return (await fc.sample(orders, { seed, numRuns: 1 })).flat();
}

function oneByOne(points: readonly Point[]): Attempt[] {
  return points.map((point) => ({ aim: point, points: [point] }));
}

function atEveryLikeWrite(points: readonly Point[]): Attempt[] {
  return FAULTS.flatMap((fault) => {
    const own = points.filter((point) => point.fault === fault);
    const byWrite = Map.groupBy(own, ({ write }) => write);
    return [...byWrite].map(([write, alike]) => ({ aim: { fault, write }, points: alike }));
  });
}

/** Each phase must end as it did undisturbed before the next begins, so one run can make an attempt in each. */
async function attempt(recording: Recording, phases: readonly Attempt[][], results: Results): Promise<void> {
  const run = async (attempts: readonly (Attempt | undefined)[]): Promise<void> => {
    const hitsByPhase = await recording.repeat(attempts.map((each) => each?.aim));
    for (const [phase, hits] of hitsByPhase.entries()) {
      const { aim, points = [] } = attempts[phase] ?? {};
      if (hits === 0) continue;
      for (const { id, nth } of points) results.set(id, aim?.nth || hits >= nth ? 'hit' : 'merged');
    }
  };
  const length = Math.max(...phases.map((attempts) => attempts.length));
  await allOf(Array.from({ length }, (_, index) => run(phases.map((attempts) => attempts[index]))));
}
