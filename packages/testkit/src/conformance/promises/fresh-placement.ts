import { POOLS } from '../admissions.ts';
import { assertNone } from '../assert-none.ts';
import { allOf, runTrial } from '../run-trial.ts';
import { differences, placementOf, type Snapshot } from '../snapshot.ts';
import type { Setting } from '../trial.ts';

/** Each trial starts on one pool and moves to the other, so its start is what the other trial must end with. */
export async function freshPlacement(setting: Setting): Promise<void> {
  const starts = {
    spot: Promise.withResolvers<Snapshot | void>(),
    reserved: Promise.withResolvers<Snapshot | void>(),
  };
  await allOf(
    POOLS.map((from) => {
      const to = from === 'spot' ? 'reserved' : 'spot';
      return runTrial(setting, `a move from ${from} to ${to}`, async (trial) => {
        await trial.run(from);
        starts[from].resolve(placementOf(trial));
        await trial.move(to);
        // Absent if the other trial failed, which it reports itself.
        const fresh = await starts[to].promise;
        if (fresh) assertNone(differences(placementOf(trial), fresh, 'a newly created workload'));
      }).finally(() => starts[from].resolve());
    }),
  );
}
