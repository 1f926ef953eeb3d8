import * as fc from 'fast-check';
import { allOf, describeWrite, runTrial } from '../run-trial.ts';
import { differences, snapshotOf, type Snapshot } from '../snapshot.ts';
import type { Setting, State, Trial } from '../trial.ts';

/** How often two changes that one pass can merge into one write are tried, in the hope of a write for each. */
const ROUNDS = 3;

interface Phase {
  name: string;
  act: (trial: Trial) => Promise<void>;
  endsIn: State;
}

const PHASES: readonly Phase[] = [
  { name: 'create', act: (trial) => trial.create(), endsIn: 'stopped' },
  { name: 'admit', act: ({ queue }) => queue.admit('spot'), endsIn: 'running' },
  { name: 'evict', act: ({ queue }) => queue.evict(), endsIn: 'stopped' },
  { name: 'readmit', act: ({ queue }) => queue.admit('reserved'), endsIn: 'running' },
  { name: 'finish', act: (trial) => trial.finish(), endsIn: 'finished' },
];

interface FaultPoint {
  fault: 'crash' | 'lost reply';
  write: string;
  /** Among the writes of its phase that read the same. */
  nth: number;
  isTried: boolean;
}

interface RecordedPhase extends Phase {
  points: FaultPoint[];
  snapshot: Snapshot;
}

export interface FaultPoints {
  recorded: number;
  tried: number;
}

/**
 * Each phase must end as it did undisturbed before the next begins, so one run can try a fault in each of them.
 * That takes as many runs as the longest phase has fault points.
 */
export async function crashAnywhere(setting: Setting): Promise<FaultPoints> {
  const phases = await runTrial(setting, 'an undisturbed run', (trial) => record(trial, setting.seed));
  for (let round = 0; round < ROUNDS; round++) {
    const untried = phases.map(({ points }) => points.filter(({ isTried }) => !isTried));
    const runs = Array.from({ length: Math.max(...untried.map(({ length }) => length)) }, (_, run) =>
      untried.map((points) => points[run]),
    );
    await allOf(
      runs.map((points) => runTrial(setting, 'a run with faults', (trial) => repeat(trial, phases, points))),
    );
  }
  const points = phases.flatMap((phase) => phase.points);
  return { recorded: points.length, tried: points.filter(({ isTried }) => isTried).length };
}

async function record(trial: Trial, seed: number): Promise<RecordedPhase[]> {
  const recorded: RecordedPhase[] = [];
  for (const phase of PHASES) {
    await trial.operator.start();
    const before = trial.proxy.writes.length;
    await phase.act(trial);
    await trial.settle(phase.endsIn);
    await trial.review();
    await trial.settle(phase.endsIn);
    const writes = trial.proxy.writes.slice(before).filter(({ code = Infinity }) => code < 300);
    const points = await shuffled(faultPointsOf(writes.map(describeWrite)), seed);
    recorded.push({ ...phase, points, snapshot: snapshotOf(trial) });
  }
  return recorded;
}

function faultPointsOf(writes: readonly string[]): FaultPoint[] {
  return writes.flatMap((write, index) => {
    const nth = writes.slice(0, index + 1).filter((other) => other === write).length;
    return (['crash', 'lost reply'] as const).map((fault) => ({ fault, write, nth, isTried: false }));
  });
}

/** The seed decides which faults meet in one run. */
async function shuffled(points: FaultPoint[], seed: number): Promise<FaultPoint[]> {
  const orders = fc.shuffledSubarray(points, { minLength: points.length });
  return (await fc.sample(orders, { seed, numRuns: 1 })).flat();
}

async function repeat(
  trial: Trial,
  phases: readonly RecordedPhase[],
  points: readonly (FaultPoint | undefined)[],
): Promise<void> {
  await trial.operator.start();
  for (const [index, phase] of phases.entries()) {
    const point = points[index];
    const expectSameEnd = async (): Promise<void> => {
      await trial.settle(phase.endsIn);
      await trial.until(() => differences(snapshotOf(trial), phase.snapshot, 'an undisturbed run'));
    };
    const injection = point && inject(trial, phase, point);
    await phase.act(trial);
    await expectSameEnd();
    // The write may be an Event that is still to be sent, and the last fault has no later phase to show its harm.
    if (injection?.hits === 0 || phase === phases.at(-1)) await trial.review();
    injection?.remove();
    await trial.operator.start();
    await expectSameEnd();
    if (point && injection?.hits) point.isTried = true;
  }
}

function inject(
  trial: Trial,
  phase: Phase,
  { fault, write, nth }: FaultPoint,
): ReturnType<Trial['proxy']['inject']> {
  trial.note(`set a ${fault} at write ${nth} of "${write}" in the phase ${phase.name}`);
  return trial.proxy.inject(
    (request) => request.isWrite && describeWrite(request) === write,
    fault === 'crash' ? trial.operator.crashing : { type: 'lose-reply' },
    { nth },
  );
}
