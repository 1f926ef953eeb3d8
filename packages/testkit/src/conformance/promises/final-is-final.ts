import { assertNone } from '../assert-none.ts';
import { isRefusal } from '../queue.ts';
import { runTrial } from '../run-trial.ts';
import { nameOf } from '../scene.ts';
import { isQueued } from '../subject.ts';
import type { Setting, Trial } from '../trial.ts';

/** The witness sees any change of the outcome, however brief. */
export function finalIsFinal(setting: Setting): Promise<void> {
  return runTrial(
    setting,
    'a finished workload loses its children, and is suspended and resumed',
    async (trial) => {
      await trial.run('reserved');
      await trial.finish();
      await trial.review();
      const before = trial.proxy.writes.length;

      for (const child of trial.scene.children) await trial.delete(child);
      await trial.review();
      for (const suspend of isQueued(trial.subject) ? [true, false] : []) {
        await setSuspendedIfAllowed(trial, suspend);
        await trial.review();
      }
      await trial.settle('finished');
      assertNone(
        trial.proxy.writes
          .slice(before)
          .filter(({ verb, resource }) => verb === 'create' && resource !== 'events')
          .map(
            ({ resource, name }) =>
              `${resource}/${name} was made after ${nameOf(trial.subject.workload)} had finished`,
          ),
      );
    },
  );
}

async function setSuspendedIfAllowed(trial: Trial, suspend: boolean): Promise<void> {
  await trial.setSuspended(suspend).catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
  });
}
