import { podsHaveStopped } from '../expectations.ts';
import { allOf, runTrial } from '../run-trial.ts';
import { statusTells } from '../status.ts';
import type { Setting } from '../trial.ts';
import { throwBug } from '../troubles.ts';

/** Settling compares the status with the pods and with what the plugin says of the real children. */
export async function trueStatus(setting: Setting): Promise<void> {
  await allOf([
    runTrial(setting, 'a whole life, with status writes refused now and then', async (trial) => {
      const status = { isWrite: true, resource: trial.subject.plugin.resource.plural, subresource: 'status' };
      trial.proxy.inject(status, { type: 'refuse', code: 409 }, { nth: 1 });
      trial.proxy.inject(status, { type: 'refuse', code: 500 }, { nth: 2 });
      trial.proxy.inject(status, { type: 'refuse', code: 429, retryAfterSeconds: 1 }, { nth: 3 });
      await trial.run('reserved');
      await trial.setSuspended(true);
      await trial.settle('stopped');
      await trial.setSuspended(false);
      await trial.settle('running');
      await trial.finish();
    }),
    runTrial(setting, 'an eviction while its children cannot be described', async (trial) => {
      await trial.run('reserved');
      await trial.operator.restart({ children: throwBug });
      await trial.queue.evict();
      await trial.until(() => [...podsHaveStopped(trial.scene), ...statusTells(trial.scene, 'stopped')]);
    }),
  ]);
}
