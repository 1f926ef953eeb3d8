import type { Injection, ProxiedWrite } from '../../proxy/index.ts';
import { describeAim, tryEveryPoint, type Aim, type FaultPoints } from '../fault-points.ts';
import { describeWrite, runTrial } from '../run-trial.ts';
import { differences, portableText, snapshotOf, type Snapshot } from '../snapshot.ts';
import type { Setting, State, Trial } from '../trial.ts';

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

interface RecordedPhase extends Phase {
  writes: string[];
  snapshot: Snapshot;
}

export function crashAnywhere(setting: Setting): Promise<FaultPoints> {
  return tryEveryPoint(async () => {
    const phases = await runTrial(setting, 'an undisturbed run', record);
    return {
      phases,
      repeat: (aims) => runTrial(setting, 'a run with faults', (trial) => repeat(trial, phases, aims)),
    };
  }, setting.seed);
}

/** The same for a write and its like in another trial. */
function nameOfWrite(trial: Trial, write: ProxiedWrite): string {
  return portableText(trial, describeWrite(write));
}

async function record(trial: Trial): Promise<RecordedPhase[]> {
  const recorded: RecordedPhase[] = [];
  for (const phase of PHASES) {
    await trial.operator.start();
    const before = trial.proxy.writes.length;
    await phase.act(trial);
    await trial.settle(phase.endsIn);
    await trial.review();
    await trial.settle(phase.endsIn);
    const stored = trial.proxy.writes.slice(before).filter(({ code = Infinity }) => code < 300);
    const writes = stored.map((write) => nameOfWrite(trial, write));
    recorded.push({ ...phase, writes, snapshot: snapshotOf(trial) });
  }
  return recorded;
}

async function repeat(
  trial: Trial,
  phases: readonly RecordedPhase[],
  aims: readonly (Aim | undefined)[],
): Promise<number[]> {
  const hits: number[] = [];
  for (const [index, phase] of phases.entries()) {
    const aim = aims[index];
    const expectSameEnd = async (): Promise<void> => {
      await trial.settle(phase.endsIn);
      await trial.until(() => differences(snapshotOf(trial), phase.snapshot, 'an undisturbed run'));
    };
    // As in the recording. An operator that remembers an Event counts it up, and may have an earlier one to send.
    if (aim?.write.endsWith(' events')) await trial.operator.stop();
    await trial.operator.start();
    const injection = aim && inject(trial, phase, aim);
    await phase.act(trial);
    await expectSameEnd();
    // The write may be an Event that is still to be sent, and the last fault has no later phase to show its harm.
    const isArmed = aim && (!aim.nth || injection?.hits === 0);
    if (isArmed || phase === phases.at(-1)) await trial.review();
    injection?.remove();
    await trial.operator.start();
    await expectSameEnd();
    hits.push(injection?.hits ?? 0);
  }
  return hits;
}

function inject(trial: Trial, phase: Phase, aim: Aim): Injection {
  trial.note(`set ${describeAim(aim, phase.name)}`);
  return trial.proxy.inject(
    (request) => request.isWrite && nameOfWrite(trial, request) === aim.write,
    aim.fault === 'crash' ? trial.operator.crashing : { type: 'lose-reply' },
    { nth: aim.nth },
  );
}
