import { getPath, setPath, type KubeObject, type Workload } from '@coxswain/sdk';
import { isLive } from '../../../nodes/pod-match.ts';
import { assertNone } from '../../assert-none.ts';
import { isRefusal } from '../../queue.ts';
import { nameOf } from '../../scene.ts';
import type { Trial } from '../../trial.ts';

const KEY = 'user.conformance.test/edited';

/** To an operator that was down, these look like a suspend and a readmission: two generations, and a new placement. */
export async function deferredEdits(trial: Trial): Promise<void> {
  await trial.run('spot');
  const before = trial.scene.pods.filter(isLive);
  await trial.operator.stop();
  await awaitLaterSecond(trial);
  try {
    await markTemplates(trial, 'labels');
    await markTemplates(trial, 'annotations');
  } catch (error) {
    // A kind may forbid such edits while it runs.
    if (isRefusal(error)) return;
    throw error;
  }
  await trial.review();
  await trial.operator.start();
  await trial.settle('running');
  const live = new Set(
    (await trial.rig.cluster.nodes.livePods(trial.namespace)).map(({ metadata }) => metadata.uid),
  );
  assertNone(
    before
      .filter(({ metadata }) => !live.has(metadata.uid))
      .map((pod) => `a deferred edit ended ${nameOf(pod)}`),
  );
  await trial.untilEvent(trial.scene.top.workload, 'Normal', 'EditDeferred');
}

/** Its owner saw no suspension in the status, so only an Event can say why the pods ended. */
export async function missedReadmission(trial: Trial): Promise<void> {
  const { operator, queue } = trial;
  await trial.run('spot');
  await operator.stop();
  await queue.evict();
  // A kind that refuses this makes the queue wait for the operator, which then sees the suspension.
  if (!(await queue.tryToAdmit('reserved'))) return;
  await operator.start();
  await trial.settle('running');
  const uid = queue.queued?.object.metadata.uid;
  const queued = trial.scene.managed.find(({ workload }) => workload.metadata.uid === uid);
  if (queued) await trial.untilEvent(queued.workload, 'Normal', 'PlacementChanged');
}

async function markTemplates(trial: Trial, map: 'labels' | 'annotations'): Promise<void> {
  const { plugin, workload } = trial.scene.top;
  trial.note(`its owner adds to the ${map} of its pod templates`);
  await trial.edit({ kind: plugin.resource, object: workload }, (draft) => {
    for (const template of Object.values(plugin.suspension.podTemplates?.(draft as Workload) ?? [])) {
      if (template) setPath(template, ['metadata', map, KEY], 'true');
    }
  });
}

/** The times in managedFields have whole seconds, and they alone tell who wrote last. */
async function awaitLaterSecond(trial: Trial): Promise<void> {
  const { plugin, workload } = trial.scene.top;
  const stored: KubeObject | undefined = await trial.rig.cluster.client.get(
    plugin.resource,
    workload.metadata,
  );
  const writers = getPath(stored, ['metadata', 'managedFields']) as { time: string }[];
  const nextSecond = Math.max(...writers.map(({ time }) => Date.parse(time))) + 1000;
  await trial.until(() => (Date.now() < nextSecond ? ['the clock stands still'] : []));
}
