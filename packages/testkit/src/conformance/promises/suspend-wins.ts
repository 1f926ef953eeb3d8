import { deleteIfPresent } from '../../ensure.ts';
import { podsHaveStopped } from '../expectations.ts';
import { allOf, runTrial } from '../run-trial.ts';
import type { Setting, Trial } from '../trial.ts';
import { refuseNewChildren, throwBug, throwInvalidSpec } from '../troubles.ts';

const TROUBLES: Record<string, (trial: Trial) => Promise<void>> = {
  'its spec is invalid': ({ operator }) => operator.restart({ children: throwInvalidSpec }),

  'its plugin throws': ({ operator }) =>
    operator.restart({ children: throwBug, status: throwBug, decide: throwBug, effects: throwBug }),

  async 'a child and its status are refused, and what it reads is gone'(trial) {
    const { rig, namespace, subject } = trial;
    refuseNewChildren(trial);
    const status = { resource: subject.plugin.resource.plural, subresource: 'status' };
    trial.proxy.inject(status, { type: 'refuse', code: 500 });
    for (const child of trial.scene.children) if (!child.kind.lifecycle) await trial.delete(child);
    // One without a namespace serves the other trials too.
    for (const { kind, name } of trial.provided.filter(({ kind }) => !kind.clusterScoped)) {
      await deleteIfPresent(rig.cluster.client, kind, { namespace, name });
    }
  },
};

export async function suspendWins(setting: Setting): Promise<void> {
  await allOf(
    Object.entries(TROUBLES).map(([trouble, cause]) =>
      runTrial(setting, `a suspend while ${trouble}`, async (trial) => {
        await trial.run('reserved');
        await cause(trial);
        await trial.setSuspended(true);
        await trial.until(() => podsHaveStopped(trial.scene));
      }),
    ),
  );
}
