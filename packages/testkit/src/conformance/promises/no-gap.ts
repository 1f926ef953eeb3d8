import { setPath } from '@coxswain/sdk';
import { suspendPathOf } from '../declared.ts';
import { undeletedPods } from '../expectations.ts';
import { allOf, runTrial } from '../run-trial.ts';
import type { Setting, Trial } from '../trial.ts';

/** The witness judges every pod. These trials only see to it that the operator misses the suspension. */
export async function noGap(setting: Setting): Promise<void> {
  const trials = {
    'evict and readmit while the operator is down': whileDown,
    'evict and readmit while its watch lags': (trial: Trial) => whileUnheard(trial, 'late'),
    'evict and readmit, seen as one change in a new list': (trial: Trial) => whileUnheard(trial, 'never'),
    'readmit while the old pods still terminate': whileTerminating,
  };
  await allOf(
    Object.entries(trials).map(([title, script]) =>
      runTrial(setting, title, async (trial) => {
        await trial.run('spot');
        await script(trial);
        await trial.settle('running');
      }),
    ),
  );
}

async function whileDown({ operator, queue }: Trial): Promise<void> {
  await operator.stop();
  await queue.evict();
  const isAdmitted = await queue.tryToAdmit('reserved');
  await operator.start();
  if (!isAdmitted) await queue.admit('reserved');
}

async function whileUnheard(trial: Trial, eventsArrive: 'late' | 'never'): Promise<void> {
  const { proxy, queue } = trial;
  const watch = { resource: queue.queued?.kind.plural };
  const release = proxy.holdWatches(watch);
  await queue.evict();
  if (!(await queue.tryToAdmit('reserved'))) {
    await suspendChildren(trial);
    await queue.admit('reserved');
  }
  if (eventsArrive === 'never') proxy.expireWatches(watch);
  release();
}

/** Kueue does this to the children of a workload that it has evicted, so they can stop with the operator unaware. */
async function suspendChildren(trial: Trial): Promise<void> {
  trial.note('the queue suspends the children itself');
  for (const child of trial.scene.children) {
    const path = suspendPathOf(child.kind);
    if (path) await trial.edit(child, (draft) => setPath(draft, path, true));
  }
}

async function whileTerminating(trial: Trial): Promise<void> {
  const release = trial.rig.cluster.nodes.holdTermination(trial.namespace);
  try {
    await trial.queue.evict();
    await trial.until(() => undeletedPods(trial.scene));
    await trial.queue.admit('reserved');
    await trial.review();
    await trial.operator.start();
  } finally {
    release();
  }
}
