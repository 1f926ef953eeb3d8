import { clone, setPath } from '@coxswain/sdk';
import { QUEUE_NAME } from '../../kueue/admission.ts';
import { assertNone } from '../assert-none.ts';
import { rollsEdits } from '../declared.ts';
import { copiableChildren, createStranger, writesTo } from '../other-writer.ts';
import { conditionsOf } from '../outcome.ts';
import { startRoll, untilEdited } from '../roll.ts';
import { allOf, runTrial } from '../run-trial.ts';
import { rollingChildren } from '../scaled.ts';
import { nameOf } from '../scene.ts';
import { isQueued } from '../subject.ts';
import { under, type Setting, type Trial } from '../trial.ts';
import { CAUSE, refuseNewChildren, refuseWritesToChildren, throwBug, throwInvalidSpec } from '../troubles.ts';

export async function neverSilent(setting: Setting): Promise<void> {
  await allOf([
    runTrial(setting, 'a quota refuses its children, and is then raised', refusedChildren),
    ...(isQueued(setting.subject)
      ? [runTrial(setting, 'a policy refuses the resume of its children, and is then lifted', refusedResume)]
      : []),
    ...(rollsEdits(setting.subject)
      ? [runTrial(setting, 'a policy refuses an edit of its children, and is then lifted', refusedEdit)]
      : []),
    runTrial(setting, "another owner's object has a child's name, and is then deleted", takenName),
    runTrial(setting, 'its plugin throws', (trial) => undescribedChildren(trial, throwBug)),
    runTrial(setting, 'its spec is invalid', (trial) => undescribedChildren(trial, throwInvalidSpec)),
    runTrial(
      under('strip-our-keys', withQueueName(setting)),
      'a policy strips our keys from its children',
      strippedChildren,
    ),
  ]);
}

/** A kind may make nothing until it is admitted. One that is queued through a child cannot be admitted without it. */
async function submit(trial: Trial): Promise<void> {
  await trial.create();
  if (trial.queue.queued) await trial.queue.admit('reserved');
}

async function expectRecovery(trial: Trial): Promise<void> {
  await (trial.queue.serial === 0 ? trial.admit('reserved') : trial.settle('running'));
}

async function expectToSay(trial: Trial, words: string): Promise<void> {
  await trial.until(async () => {
    const { workload } = trial.scene.top;
    const warnings = (await trial.rig.cluster.events(workload)).filter(({ type }) => type === 'Warning');
    const isSaid = [...conditionsOf(workload), ...warnings].some(({ message = '' }) =>
      message.includes(words),
    );
    return isSaid ? [] : [`no condition or Warning Event of ${nameOf(workload)} says "${words}"`];
  });
}

async function refusedChildren(trial: Trial): Promise<void> {
  const raiseQuota = refuseNewChildren(trial);
  await trial.operator.start();
  await submit(trial);
  await expectToSay(trial, CAUSE);
  raiseQuota();
  await expectRecovery(trial);
}

async function refusedResume(trial: Trial): Promise<void> {
  await trial.run('reserved');
  await trial.setSuspended(true);
  await trial.settle('stopped');
  const liftPolicy = refuseWritesToChildren(trial);
  await trial.setSuspended(false);
  await expectToSay(trial, CAUSE);
  liftPolicy();
  await trial.settle('running');
}

async function refusedEdit(trial: Trial): Promise<void> {
  await trial.run('reserved');
  if (rollingChildren(trial.scene).length === 0) return;
  const liftPolicy = refuseWritesToChildren(trial);
  const due = await startRoll(trial);
  await expectToSay(trial, CAUSE);
  liftPolicy();
  await untilEdited(trial, due);
  await trial.settle('running');
}

/** Without its record, only this label tells a child that its queue suspended from one that its owner did. */
function withQueueName(setting: Setting): Setting {
  if (!setting.subject.plugin.suspension.queuedThroughChild) return setting;
  const workload = clone(setting.subject.workload);
  setPath(workload, ['metadata', 'labels', QUEUE_NAME], 'conformance');
  return { ...setting, subject: { ...setting.subject, workload } };
}

/** With no record, nothing tells an earlier admission's keys from another writer's, so the placement stays the same. */
async function strippedChildren(trial: Trial): Promise<void> {
  await trial.run('reserved');
  await trial.untilEvent(trial.scene.top.workload, 'Warning', 'ChildMetadataStripped');
  if (isQueued(trial.subject)) {
    await trial.queue.setSuspended(true);
    await trial.settle('stopped');
    await trial.queue.setSuspended(false);
    await trial.settle('running');
  }
  await trial.finish();
}

async function undescribedChildren(trial: Trial, children: () => never): Promise<void> {
  await trial.operator.start({ children });
  await submit(trial);
  await expectToSay(trial, CAUSE);
}

async function takenName(trial: Trial): Promise<void> {
  await submit(trial);
  const { scene } = trial;
  const described = [...scene.top.plugin.children(scene.top.workload, scene.observedBy(scene.top))];
  const contested = copiableChildren(trial).find(({ kind, manifest }) =>
    described.some(
      ({ name, held, unowned, ifTaken, ...child }) =>
        child.kind.kind === kind.kind &&
        name === manifest.metadata.name &&
        !held &&
        !unowned &&
        ifTaken !== 'use',
    ),
  );
  // A kind that makes only bare Pods has no name that could be taken without starting a pod.
  if (!contested) return;
  const stranger = await createStranger(trial, contested, contested.manifest.metadata.name ?? '');
  await trial.operator.start();
  await expectToSay(trial, nameOf(stranger.object));
  assertNone(writesTo(trial, [stranger]));
  await trial.delete(stranger);
  await expectRecovery(trial);
}
