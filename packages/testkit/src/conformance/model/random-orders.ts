import * as fc from 'fast-check';
import type { Effort } from '../environment.ts';
import { expectSilence } from '../promises/quiet.ts';
import { allOf, runTrial } from '../run-trial.ts';
import { isQueued } from '../subject.ts';
import type { Setting } from '../trial.ts';
import { Model } from './model.ts';
import { needsSuspension, orders, type Step } from './steps.ts';

/** fast-check runs one case at a time, so several run side by side, each with a seed of its own. */
const LANES = 6;
/** An order that fails may take a minute to say so. */
const MAX_SHRINKING_RUNS = 12;

export async function randomOrders(setting: Setting, { runs, shrinks }: Effort): Promise<void> {
  const lanes = Array.from({ length: Math.min(LANES, runs) }, (_, lane) =>
    fc.assert(propertyOf(setting), {
      seed: setting.seed + lane,
      numRuns: Math.ceil((runs - lane) / LANES),
      plugins: [fc.unbiased()],
      endOnFailure: !shrinks,
    }),
  );
  // The trial's own account says more than the list of steps that fast-check prints.
  await allOf(lanes).catch((error: unknown) => {
    throw (error as Error).cause ?? error;
  });
}

function propertyOf(setting: Setting): fc.Property<[Step[]]> {
  let runsLeft = Infinity;
  return fc.property(orders, async (steps) => {
    if (runsLeft-- <= 0) return;
    await follow(setting, steps).catch((error: unknown) => {
      runsLeft = Math.min(runsLeft, MAX_SHRINKING_RUNS);
      throw error;
    });
  });
}

function follow(setting: Setting, drawn: readonly Step[]): Promise<void> {
  const steps = drawn.filter((step) => isQueued(setting.subject) || !needsSuspension(step));
  return runTrial(setting, `a random order of ${steps.length} steps`, async (trial) => {
    await trial.run('spot');
    const model = new Model(trial);
    for (const step of steps) if (model.state !== 'finished') await model.take(step);
    if (model.state === 'stopped') await model.take({ type: 'resume' });
    await model.settle();
    // Any write that was still on its way has landed after this, and its effects are waited for.
    await trial.review();
    await trial.operator.start();
    await model.settle();
    await expectSilence(trial, model.state);
  });
}
