import { assertNone } from '../../assert-none.ts';
import type { FaultPoints } from '../../environment.ts';
import { FAULTS } from '../../fault-points.ts';
import { storedHistoryOf } from '../../history.ts';
import { allOf, runTrial } from '../../run-trial.ts';
import { nameOf } from '../../scene.ts';
import type { Setting, Trial } from '../../trial.ts';
import { goesOn } from './expectations.ts';
import { failUnseen, finishStep, hasOutcome, hasVictim, holderNow, settleEitherWay } from './failure.ts';
import { expectFreshStart, liveThrough, RECOVERIES } from './life.ts';
import { notingAnswers, withFragileJobs, withoutOwnPolicy, withRecoveries } from './settings.ts';
import { unasked } from './unasked.ts';

/** What the first failure showed of a sample. */
interface Traits {
  /** One of its Jobs can succeed, and the rest runs on. */
  hasStep: boolean;
  /** Its own policy took the failure. */
  isOwn: boolean;
}

export async function recovers(setting: Setting): Promise<FaultPoints | void> {
  const [points] = await allOf<FaultPoints | void>([
    onRequest(withRecoveries(setting, RECOVERIES)),
    runTrial(withRecoveries(setting, undefined), 'a failure, with no recovery asked for', unasked),
  ]);
  return points;
}

async function onRequest(setting: Setting): Promise<FaultPoints | void> {
  const traits = (await firstFailure(setting, true)) ?? (await firstFailure(setting, false));
  if (!traits) return;
  const disturbed = (traits.isOwn ? withoutOwnPolicy : withFragileJobs)(setting);
  const faults = await allOf(
    FAULTS.map((fault) =>
      runTrial(disturbed, `three failures, with a ${fault} at each write`, (trial) =>
        liveThrough(trial, fault, traits.hasStep),
      ),
    ),
  );
  return { tried: faults.reduce((sum, each) => sum + each), merged: 0 };
}

/** `undefined` if nothing was left to fail, or if the kind takes the failure for a success. */
function firstFailure(setting: Setting, triesStep: boolean): Promise<Traits | undefined> {
  const answers = new Set<string | undefined>();
  const script = async (trial: Trial): Promise<Traits | undefined> => {
    await trial.run('spot');
    const step = triesStep ? await finishStep(trial) : undefined;
    if (trial.scene.managed.some(hasOutcome) || !hasVictim(trial)) return undefined;
    const victim = await failUnseen(trial);
    await trial.operator.start();
    const outcome = (): string | undefined => storedHistoryOf(trial)?.attempts[0]?.outcome;
    await trial.until(function* () {
      const isAnswered = outcome() !== undefined || answers.has('retries') || !holderNow(trial, victim);
      if (!isAnswered) yield `nothing is done about the failure of ${nameOf(victim.pod)}`;
    });
    // The mirror may show a deletion before the history that led to it.
    if (outcome() === undefined) await trial.operator.restart();
    if (outcome() !== 'Recovered') await settleEitherWay(trial);
    if (outcome() === 'Succeeded') return undefined;
    if (outcome() === 'Recovered') await expectFreshStart(trial, [victim], step);
    else if (!answers.has('fails')) assertNone(goesOn(trial));
    return { hasStep: step !== undefined, isOwn: outcome() !== 'Recovered' };
  };
  const title = `a failure${triesStep ? ' after a step,' : ''} while the operator is down`;
  return runTrial(withFragileJobs(notingAnswers(setting, answers)), title, script);
}
