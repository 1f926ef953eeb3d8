// Two recoveries and the failure that is one too many, with a fault at each write.
import { pods, type KubeObject } from '@coxswain/sdk';
import { hasEnded } from '../../../nodes/pod-match.ts';
import type { Injection } from '../../../proxy/index.ts';
import { assertNone } from '../../assert-none.ts';
import { undeletedPods } from '../../expectations.ts';
import type { Aim } from '../../fault-points.ts';
import { isToHistory, storedHistoryOf } from '../../history.ts';
import { nameOf, type Managed, type Member } from '../../scene.ts';
import { statusIsCurrent } from '../../status.ts';
import { isQueued } from '../../subject.ts';
import type { Trial } from '../../trial.ts';
import { canBeFailed } from './applies.ts';
import { countedOnce, failsInOwnTerms, goesOn, madeOnce, runsAfresh } from './expectations.ts';
import {
  chooseVictim,
  fail,
  finishStep,
  hasOutcome,
  madeSince,
  runnerOf,
  uidOf,
  type Victim,
} from './failure.ts';
import { faultEachWrite } from './faults.ts';

export const RECOVERIES = 2;
const HOLD = 'conformance.test/hold';

/** Gives the number of faults. */
export async function liveThrough(trial: Trial, fault: Aim['fault'], hasStep: boolean): Promise<number> {
  let faults = 0;
  const during = async (injection: Injection, phase: () => Promise<void>): Promise<void> => {
    await trial.operator.start();
    await phase();
    injection.remove();
    faults += injection.hits;
  };
  const recovered: Victim[] = [];
  // Crash anywhere has the other writes of a start, and of a readmission.
  await during(faultEachWrite(trial, fault, isToHistory), () => trial.run('spot'));
  await during(faultEachWrite(trial, fault), () => recover(trial, recovered, undefined));
  const step = hasStep ? await finishStep(trial) : undefined;
  if (isQueued(trial.subject)) {
    await during(faultEachWrite(trial, fault), () => evictWhileRecovering(trial, recovered));
    await during(faultEachWrite(trial, fault, isToHistory), async () => {
      await trial.queue.admit('reserved');
      await expectFreshStart(trial, recovered, step);
    });
  } else {
    await during(faultEachWrite(trial, fault), () => recover(trial, recovered, step));
  }
  await during(faultEachWrite(trial, fault), () => failForGood(trial, recovered));
  await expectWarnings(trial, fault);
  return faults;
}

/** Waits until the complaints end. A workload that has finished will not end them. */
async function untilRecovered(trial: Trial, check: () => Iterable<string>): Promise<void> {
  await trial.until(() => {
    assertNone(goesOn(trial));
    return check();
  });
}

export async function expectFreshStart(
  trial: Trial,
  recovered: readonly Victim[],
  step: Member | undefined,
): Promise<void> {
  const victim = recovered.at(-1) as Victim;
  await untilRecovered(trial, function* () {
    assertNone(madeOnce(trial, victim, step));
    yield* runsAfresh(trial, victim);
    yield* countedOnce(trial, recovered);
  });
  trial.queue.isAtRest = true;
}

/** The other pods are slow to stop, and nothing may start beside them. */
async function recover(trial: Trial, recovered: Victim[], step: Member | undefined): Promise<void> {
  const victim = chooseVictim(trial);
  recovered.push(victim);
  const others = new Set(victim.before.pods.filter((pod) => !hasEnded(pod) && pod !== victim.pod).map(uidOf));
  const release = trial.rig.cluster.nodes.holdTermination((pod) => others.has(uidOf(pod)));
  try {
    await fail(trial, victim);
    if (others.size > 0) {
      await untilRecovered(trial, function* () {
        assertNone(startsBeside(trial, recovered, others));
        yield* undeletedPods(trial.scene, (pod) => others.has(uidOf(pod)));
      });
      await trial.review();
      assertNone(startsBeside(trial, recovered, others));
      await trial.operator.start();
    }
  } finally {
    release();
  }
  await expectFreshStart(trial, recovered, step);
}

/** An attempt is stored before its pods are made, so it shows a start that is still on its way. */
function* startsSince(trial: Trial, recovered: readonly Victim[]): Iterable<string> {
  for (const pod of madeSince(trial, recovered.at(-1) as Victim))
    if (pod.kind === pods.kind) yield `${nameOf(pod)} was made`;
  const attempts = storedHistoryOf(trial)?.totals.attempts ?? 0;
  if (attempts > recovered.length) yield `attempt ${attempts} began`;
}

function* startsBeside(
  trial: Trial,
  recovered: readonly Victim[],
  others: ReadonlySet<string>,
): Iterable<string> {
  const running = trial.scene.pods.find((pod) => others.has(uidOf(pod)) && !hasEnded(pod));
  if (!running) return;
  for (const start of startsSince(trial, recovered))
    yield `${start} while the old ${nameOf(running)} still ran, so a rank can have two live pods`;
}

/** A finalizer on the failed pod keeps the recovery from ending before the operator has seen the eviction. */
async function evictWhileRecovering(trial: Trial, recovered: Victim[]): Promise<void> {
  const victim = chooseVictim(trial);
  recovered.push(victim);
  const editFinalizers = (change: (all: readonly string[]) => string[]): Promise<KubeObject> =>
    trial.edit({ kind: pods, object: victim.pod }, ({ metadata }) =>
      Object.assign(metadata, { finalizers: change(metadata.finalizers ?? []) }),
    );
  await editFinalizers((all) => [...all, HOLD]);
  await fail(trial, victim);
  await untilRecovered(trial, () => countedOnce(trial, recovered));
  await trial.queue.evict();
  await untilRecovered(trial, function* () {
    const runner = runnerOf(trial, victim);
    if (runner && !trial.scene.observedBy(runner).suspended)
      yield `${nameOf(runner.workload)} is not suspended`;
    yield* trial.unseenChanges();
  });
  await editFinalizers((all) => all.filter((each) => each !== HOLD));
  await untilRecovered(trial, function* () {
    for (const start of startsSince(trial, recovered)) throw new Error(`${start} although it is suspended`);
    yield* trial.complaintsAgainst('stopped');
    if (storedHistoryOf(trial)?.restartsAt)
      yield 'the history shows a recovery under way, although it is suspended';
  });
  trial.queue.isAtRest = true;
}

async function failForGood(trial: Trial, recovered: readonly Victim[]): Promise<void> {
  const victim = chooseVictim(trial);
  const runner = runnerOf(trial, victim);
  if (!runner || !canBeFailed(runner)) return;
  await fail(trial, victim);
  const untilFailed = (): Promise<void> =>
    trial.until(function* () {
      const { scene } = trial;
      const failing = runnerOf(trial, victim);
      if (failing && !hasOutcome(failing))
        yield `${nameOf(failing.workload)} has not failed, although no recovery is left`;
      assertNone(failsInOwnTerms(trial, victim));
      yield* statusIsCurrent(scene);
      // A kind above that declares no failures may have no outcome for this.
      if (hasOutcome(scene.top) || declaresFailures(scene.top)) yield* trial.complaintsAgainst('finished');
      yield* countedOnce(trial, recovered, victim);
    });
  await untilFailed();
  // The last fault has no later phase to show its harm.
  await trial.review();
  await untilFailed();
}

function declaresFailures({ plugin }: Managed): boolean {
  return (plugin.failures?.fail ?? plugin.failures?.progress) !== undefined;
}

/** One for each attempt that failed. A crash may lose it. */
async function expectWarnings(trial: Trial, fault: Aim['fault']): Promise<void> {
  const { workload } = trial.scene.top;
  await trial.until(async () => {
    const events = await trial.rig.cluster.events(workload);
    const failed = storedHistoryOf(trial)?.attempts.filter(({ outcome }) => outcome) ?? [];
    return failed.map(({ number }) => {
      const told = events.filter(({ message }) => message?.startsWith(`Attempt ${number} failed`));
      const times = told.reduce((sum, { count = 1 }) => sum + count, 0);
      const isRight = times === 1 || (times === 0 && fault === 'crash');
      return isRight ? undefined : `${nameOf(workload)} has ${times} Warnings that attempt ${number} failed`;
    });
  });
}
