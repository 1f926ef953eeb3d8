// Takes the sample through some phases undisturbed, and then again with a crash or a lost reply at each write.
import { equalJson } from '@coxswain/sdk';
import type { FaultSchedule, Injection, ProxiedWrite } from '../proxy/index.ts';
import type { FaultPoints } from './environment.ts';
import { describeAim, FAULTS, tryEveryPoint, type Aim } from './fault-points.ts';
import { isToHistory } from './history.ts';
import { allOf, describeWrite, runTrial } from './run-trial.ts';
import { differences, portableText, snapshotOf, type Snapshot } from './snapshot.ts';
import type { Setting, State, Trial } from './trial.ts';

export interface Phase {
  name: string;
  act: (trial: Trial) => Promise<void>;
  endsIn: State;
  /** Complains of what must hold at its end beside the state. */
  expects?: (trial: Trial) => Iterable<string>;
  /** Called before `act`. What it gives says afterwards which writes another run need not make. */
  fleeting?: (trial: Trial) => (write: ProxiedWrite) => boolean;
}

interface RecordedPhase extends Phase {
  writes: string[];
  snapshot: Snapshot;
}

export async function disturbEveryWrite(
  setting: Setting,
  story: readonly Phase[],
): Promise<FaultPoints | void> {
  const recordPhases = (): Promise<RecordedPhase[]> =>
    runTrial(setting, 'an undisturbed run', (trial) => record(trial, story));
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

async function settle(trial: Trial, { endsIn, expects }: Phase): Promise<void> {
  await trial.settle(endsIn);
  if (expects) await trial.until(() => expects(trial));
}

function endOf(trial: Trial, { endsIn }: Phase): Snapshot {
  return endsIn === 'deleted' ? {} : snapshotOf(trial);
}

async function record(trial: Trial, phases: readonly Phase[]): Promise<RecordedPhase[]> {
  const recorded: RecordedPhase[] = [];
  for (const phase of phases) {
    await trial.operator.start();
    const before = trial.proxy.writes.length;
    const isFleeting = phase.fleeting?.(trial);
    await phase.act(trial);
    await settle(trial, phase);
    await trial.review();
    await settle(trial, phase);
    const stored = trial.proxy.writes
      .slice(before)
      .filter(({ code = Infinity, isDryRun }) => code < 300 && !isDryRun);
    // Whether a history is written depends on what an earlier operator saw, so Recovers has those fault points.
    const writes = stored
      .filter((write) => !isToHistory(write) && !isFleeting?.(write))
      .map((write) => nameOfWrite(trial, write));
    recorded.push({ ...phase, writes, snapshot: endOf(trial, phase) });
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
    // After the last phase, another operator is needed only if the review left work to do.
    if (phase !== phases.at(-1) || !hasSameEnd(trial, phase)) {
      await trial.operator.start();
      await expectSameEnd(trial, phase);
    }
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
    // A watch can show a write before its reply, which takes the fault, has reached the proxy.
    await trial.until(function* () {
      if (injections.length > 0 && injections.every(({ hits }) => hits === 0))
        yield `no write of the phase ${phase.name} came again, so none got a ${fault}`;
    });
    for (const injection of injections) injection.remove();
  }
  // The last fault has no later phase to show its harm.
  await trial.review();
  await expectSameEnd(trial, phases.at(-1) as RecordedPhase);
}

function hasSameEnd(trial: Trial, phase: RecordedPhase): boolean {
  if ([...trial.complaintsAgainst(phase.endsIn), ...(phase.expects?.(trial) ?? [])].length > 0) return false;
  return equalJson(endOf(trial, phase), phase.snapshot);
}

async function expectSameEnd(trial: Trial, phase: RecordedPhase): Promise<void> {
  await settle(trial, phase);
  await trial.until(() => differences(endOf(trial, phase), phase.snapshot, 'an undisturbed run'));
}

function inject(trial: Trial, aim: Aim, schedule: FaultSchedule): Injection {
  return trial.proxy.inject(
    (request) => request.isWrite && nameOfWrite(trial, request) === aim.write,
    aim.fault === 'crash' ? trial.operator.crashing : { type: 'lose-reply' },
    schedule,
  );
}
