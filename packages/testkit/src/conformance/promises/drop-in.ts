import { equalJson, getPath, type KubeObject } from '@coxswain/sdk';
import { assertNone } from '../assert-none.ts';
import { OUR_KEYS, removeOurKeys } from '../policies.ts';
import { describeWrite, runTrial } from '../run-trial.ts';
import { nameOf } from '../scene.ts';
import type { Setting, Trial } from '../trial.ts';

/** Children without our label and record are what another operator leaves behind. */
export function dropIn(setting: Setting): Promise<void> {
  return runTrial(setting, 'taking over running children that bear no mark of ours', async (trial) => {
    await trial.run('spot');
    await trial.review();
    assertNone(obstaclesToHandingBack(trial));

    trial.note('remove our labels and annotations from the children');
    const stripped: KubeObject[] = [];
    for (const member of trial.scene.members) stripped.push(await trial.edit(member, removeOurKeys));
    const before = trial.proxy.writes.length;
    await trial.review();
    await trial.operator.start();
    await trial.settle('running');
    // A child that is adopted only after an eviction cannot show which of its labels the admission gave.
    await trial.until(() => unadopted(trial));
    await trial.review();
    assertNone(disturbances(trial, stripped, before));

    await trial.operator.start();
    await trial.move('reserved');
  });
}

function* unadopted({ scene }: Trial): Iterable<string> {
  for (const { kind, object } of scene.members) {
    if (!kind.lifecycle || kind.isFinished?.(object)) continue;
    const isAdopted = Object.keys(object.metadata.annotations ?? {}).some((key) => key.startsWith(OUR_KEYS));
    if (!isAdopted) yield `${nameOf(object)} is not adopted`;
  }
}

/** Another operator would never remove a finalizer of ours. */
function* obstaclesToHandingBack({ scene }: Trial): Iterable<string> {
  const { plugin, workload } = scene.top;
  // A plugin that asks for a finalizer has chosen that.
  for (const object of [
    ...(plugin.finalize ? [] : [workload]),
    ...scene.members.map((member) => member.object),
  ]) {
    const ours = object.metadata.finalizers?.find((finalizer) => finalizer.startsWith(OUR_KEYS));
    if (ours) yield `${nameOf(object)} has the finalizer ${ours}`;
  }
}

function* disturbances(
  { scene, proxy }: Trial,
  stripped: readonly KubeObject[],
  since: number,
): Iterable<string> {
  for (const write of proxy.writes.slice(since)) {
    const makesOrRemoves = write.verb === 'create' || write.verb === 'delete';
    if (makesOrRemoves && write.resource !== 'events') yield `taking over caused a ${describeWrite(write)}`;
  }
  for (const before of stripped) {
    const after = scene.members.find(({ object }) => object.metadata.uid === before.metadata.uid)?.object;
    // A Deployment's generation also counts changes of its annotations.
    const witness = before.kind === 'Deployment' ? ['spec'] : ['metadata', 'generation'];
    if (!equalJson(getPath(before, witness), getPath(after, witness)))
      yield `taking over changed the spec of ${nameOf(before)}`;
  }
}
