import { stuckConditionOf } from '@coxswain/core/internal';
import { assertNone } from '../assert-none.ts';
import { describeWrite, runTrial } from '../run-trial.ts';
import { isQueued } from '../subject.ts';
import type { Setting, State, Trial } from '../trial.ts';

/** Enough to show in a timestamp, and too little to reach a deadline. */
const LATER_MS = 5000;

export function quiet(setting: Setting): Promise<void> {
  return runTrial(
    setting,
    'restarts of the operator while running, suspended and finished',
    async (trial) => {
      await trial.run('spot');
      await expectSilence(trial, 'running');
      await trial.operator.start();
      if (isQueued(trial.subject)) {
        await trial.queue.evict();
        await expectSilence(trial, 'stopped');
        await trial.operator.start();
        await trial.admit('reserved');
      }
      await trial.finish();
      await expectSilence(trial, trial.lastState);
    },
  );
}

/** Read from the API server, since the mirror may not show the last write yet. */
async function countStuck({ scene, rig }: Trial): Promise<number> {
  const stored = await Promise.all(
    scene.managed.map(({ plugin, workload }) => rig.cluster.client.get(plugin.resource, workload.metadata)),
  );
  return stored.filter((workload) => workload && stuckConditionOf(workload)).length;
}

/** Leaves no operator running. */
export async function expectSilence(trial: Trial, state: State): Promise<void> {
  const { plugin } = trial.subject;
  await trial.settle(state);
  // The last operator may have stopped with a reconcile still queued.
  await trial.review();
  const before = trial.proxy.writes.length;
  const wereStuck = await countStuck(trial);
  await trial.review({
    status: (workload, observed) =>
      plugin.status(workload, { ...observed, now: new Date(observed.now.getTime() + LATER_MS) }),
  });
  const writes = trial.proxy.writes.slice(before);
  // A dead pod makes a workload stuck by the passing of time alone, and only once.
  if ((await countStuck(trial)) > wereStuck) return expectSilence(trial, state);
  assertNone(
    writes.map((write) => `a ${state} workload that had settled caused a write: ${describeWrite(write)}`),
  );
}
