import { appendFileSync } from 'node:fs';

const DEFAULT_SEED = 1;
const RANDOM_ORDERS = { quick: 2, full: 6 };

/** Both try every promise. `quick` has fewer random orders, and puts many faults into one run. */
export type Depth = keyof typeof RANDOM_ORDERS;

function wholeNumber(name: string, least: number): number | undefined {
  const text = process.env[name];
  if (!text) return undefined;
  if (!/^\d{1,9}$/.test(text) || Number(text) < least) {
    throw new Error(
      `${name}: must be a whole number from ${least} to 999999999, not ${JSON.stringify(text)}`,
    );
  }
  return Number(text);
}

function oneOf<Value extends string>(name: string, values: readonly Value[]): Value | undefined {
  const text = process.env[name];
  if (!text) return undefined;
  const value = values.find((candidate) => candidate === text);
  if (!value) throw new Error(`${name}: must be ${values.join(' or ')}, not ${JSON.stringify(text)}`);
  return value;
}

export function chosenDepth(): Depth {
  return oneOf('COXSWAIN_DEPTH', ['quick', 'full']) ?? 'full';
}

/** The Kubernetes version that every trial imitates. */
export function chosenImitation(): '1.36' | undefined {
  return oneOf('COXSWAIN_LIKE', ['1.36']);
}

export function chosenSeed(): number {
  return wholeNumber('COXSWAIN_SEED', 0) ?? DEFAULT_SEED;
}

export interface Effort {
  runs: number;
  /** Each attempt at a shorter order costs a whole run. */
  shrinks: boolean;
}

export function chosenEffort(): Effort {
  const runs = wholeNumber('COXSWAIN_MODEL_RUNS', 1);
  return { runs: runs ?? RANDOM_ORDERS[chosenDepth()], shrinks: runs !== undefined };
}

/** The settings that repeat this run, as a shell takes them before a command. */
export function assignments(seed: number): string {
  const { runs, shrinks } = chosenEffort();
  const like = chosenImitation();
  return [
    `COXSWAIN_SEED=${seed}`,
    shrinks && `COXSWAIN_MODEL_RUNS=${runs}`,
    chosenDepth() === 'quick' && 'COXSWAIN_DEPTH=quick',
    like && `COXSWAIN_LIKE=${like}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export interface FaultPoints {
  tried: number;
  /** Those of them whose fault fell on the write that their change had merged into. */
  merged: number;
}

/** One line of the report. Suites in parallel processes append to one file. */
export interface Result {
  v: 1;
  plugin: string;
  check: string;
  /** Absent for a promise that does not apply. */
  passed?: boolean;
  /** Why it does not. */
  notApplicable?: string;
  faultPoints?: FaultPoints;
}

export function report(result: Omit<Result, 'v'>): void {
  const file = process.env.COXSWAIN_CONFORMANCE_REPORT;
  if (file) appendFileSync(file, `${JSON.stringify({ v: 1, ...result })}\n`);
}
