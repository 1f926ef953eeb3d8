import { podsHaveStopped } from '../expectations.ts';
import { allOf, runTrial } from '../run-trial.ts';
import { statusTells } from '../status.ts';
import { isQueued } from '../subject.ts';
import type { Setting, Trial } from '../trial.ts';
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
      if (isQueued(trial.subject)) {
        await trial.setSuspended(true);
        await trial.settle('stopped');
        await trial.setSuspended(false);
        await trial.settle('running');
      }
      await trial.finish();
    }),
    isQueued(setting.subject)
      ? runTrial(setting, 'an eviction while its children cannot be described', evicted)
      : runTrial(setting, 'the loss of its children while they cannot be described', bereft),
  ]);
}

async function evicted(trial: Trial): Promise<void> {
  await trial.run('reserved');
  await trial.operator.restart({ children: throwBug });
  await trial.queue.evict();
  await trial.until(() => [...podsHaveStopped(trial.scene), ...statusTells(trial.scene, 'stopped')]);
}

/** The one way to end the pods of a kind that has no suspension. */
async function bereft(trial: Trial): Promise<void> {
  await trial.run('reserved');
  await trial.operator.restart({ children: throwBug });
  for (const child of trial.scene.children) await trial.delete(child);
  await trial.until(() => [...podsHaveStopped(trial.scene), ...statusTells(trial.scene, 'stopped')]);
}
