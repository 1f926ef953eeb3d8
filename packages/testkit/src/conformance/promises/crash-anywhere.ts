import { equalJson } from '@coxswain/sdk';
import { rollsEdits } from '../declared.ts';
import type { FaultPoints } from '../environment.ts';
import type { FaultSchedule, Injection, ProxiedWrite } from '../../proxy/index.ts';
import { describeAim, FAULTS, tryEveryPoint, type Aim } from '../fault-points.ts';
import { roll } from '../roll.ts';
import { allOf, describeWrite, runTrial } from '../run-trial.ts';
import { differences, portableText, snapshotOf, type Snapshot } from '../snapshot.ts';
import { timeless } from '../status.ts';
import { isQueued } from '../subject.ts';
import type { Setting, State, Trial } from '../trial.ts';
import { crashInCalls } from './crash-in-calls.ts';

interface Phase {
  name: string;
  act: (trial: Trial) => Promise<void>;
  endsIn: State;
}

const QUEUEING: readonly Phase[] = [
  { name: 'admit', act: ({ queue }) => queue.admit('spot'), endsIn: 'running' },
  { name: 'evict', act: ({ queue }) => queue.evict(), endsIn: 'stopped' },
  { name: 'readmit', act: ({ queue }) => queue.admit('reserved'), endsIn: 'running' },
];
const ROLL: Phase = { name: 'roll', act: roll, endsIn: 'running' };
const FINISH: Phase = { name: 'finish', act: (trial) => trial.finish(), endsIn: 'finished' };

function phasesOf({ subject, firstState }: Trial): Phase[] {
  return [
    { name: 'create', act: (trial) => trial.create(), endsIn: firstState },
    ...(isQueued(subject) ? QUEUEING : []),
    ...(rollsEdits(subject) ? [ROLL] : []),
    ...(subject.neverFinishes ? [] : [FINISH]),
  ];
}

interface RecordedPhase extends Phase {
  writes: string[];
  snapshot: Snapshot;
}

export async function crashAnywhere(setting: Setting): Promise<FaultPoints | void> {
  const [points] = await allOf<FaultPoints | void>([crashAtWrites(setting), crashInCalls(setting)]);
  return points;
}

async function crashAtWrites(setting: Setting): Promise<FaultPoints | void> {
  const recordPhases = (): Promise<RecordedPhase[]> => runTrial(setting, 'an undisturbed run', record);
  if (setting.depth === 'quick') {
    const phases = await recordPhases();
    await allOf(
      FAULTS.map((fault) =>
        runTrial(setting, `a ${fault} at each write`, (trial) => repeatWithEveryFault(trial, phases, fault)),
      ),
    );
    return;
  }
  return tryEveryPoint(async () => {
    const phases = await recordPhases();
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

function statusOf({ scene }: Trial): unknown {
  return timeless(scene.top.workload.status);
}

async function record(trial: Trial): Promise<RecordedPhase[]> {
  const recorded: RecordedPhase[] = [];
  for (const phase of phasesOf(trial)) {
    await trial.operator.start();
    const before = trial.proxy.writes.length;
    const statusBefore = phase === ROLL && statusOf(trial);
    await phase.act(trial);
    await trial.settle(phase.endsIn);
    await trial.review();
    await trial.settle(phase.endsIn);
    const stored = trial.proxy.writes.slice(before).filter(({ code = Infinity }) => code < 300);
    // Counts dip during a roll and come back. A reconcile may miss that, so another run need not write them.
    const isFleeting = phase === ROLL && equalJson(statusBefore, statusOf(trial));
    const certain = stored.filter(({ subresource }) => !(isFleeting && subresource === 'status'));
    const writes = certain.map((write) => nameOfWrite(trial, write));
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
    // As in the recording. An operator that remembers an Event counts it up, and may have an earlier one to send.
    if (aim?.write.endsWith(' events')) await trial.operator.stop();
    await trial.operator.start();
    if (aim) trial.note(`set ${describeAim(aim, phase.name)}`);
    const injection = aim && inject(trial, aim, { nth: aim.nth });
    await phase.act(trial);
    await expectSameEnd(trial, phase);
    // The write may be an Event that is still to be sent, and the last fault has no later phase to show its harm.
    const isArmed = aim && (!aim.nth || injection?.hits === 0);
    if (isArmed || phase === phases.at(-1)) await trial.review();
    injection?.remove();
    await trial.operator.start();
    await expectSameEnd(trial, phase);
    hits.push(injection?.hits ?? 0);
  }
  return hits;
}

/** One run in place of one for each point. What one fault breaks, the restart after the next may mend unseen. */
async function repeatWithEveryFault(
  trial: Trial,
  phases: readonly RecordedPhase[],
  fault: Aim['fault'],
): Promise<void> {
  for (const phase of phases) {
    await trial.operator.start();
    // No more faults than the recording had writes, or a Warning about one fault would get the next, for ever.
    const injections = phase.writes.map((write) => inject(trial, { fault, write }, { times: 1 }));
    await phase.act(trial);
    await expectSameEnd(trial, phase);
    for (const injection of injections) injection.remove();
    if (injections.length > 0 && injections.every(({ hits }) => hits === 0)) {
      throw new Error(`no write of the phase ${phase.name} came again, so none got a ${fault}`);
    }
  }
  // The last fault has no later phase to show its harm.
  await trial.review();
  await expectSameEnd(trial, phases.at(-1) as RecordedPhase);
}

async function expectSameEnd(trial: Trial, { endsIn, snapshot }: RecordedPhase): Promise<void> {
  await trial.settle(endsIn);
  await trial.until(() => differences(snapshotOf(trial), snapshot, 'an undisturbed run'));
}

function inject(trial: Trial, aim: Aim, schedule: FaultSchedule): Injection {
  return trial.proxy.inject(
    (request) => request.isWrite && nameOfWrite(trial, request) === aim.write,
    aim.fault === 'crash' ? trial.operator.crashing : { type: 'lose-reply' },
    schedule,
  );
}
