import { getPath, setPath, type ChildKind, type KubeObject, type Manifest } from '@coxswain/sdk';
import { assertNone } from '../../assert-none.ts';
import { ownedKindsOf, podTemplatesIn, suspendPathOf } from '../../declared.ts';
import { USERS_OWN } from '../../mirror.ts';
import { writesTo } from '../../other-writer.ts';
import { isRefusal } from '../../queue.ts';
import { nameOf, type Member } from '../../scene.ts';
import type { Trial } from '../../trial.ts';

/** Users name a workload as the controller of a pod or Job of their own, to have it collected with the workload. */
export async function usersOwnObjects(trial: Trial): Promise<void> {
  await trial.run('spot');
  const manifests = trial.scene.render();
  const own: Member[] = [];
  for (const kind of ownedKindsOf(trial.subject, trial.subject.plugin)) {
    const child = manifests.find((manifest) => manifest.kind === kind.kind);
    if (!child || !runsPodsThatCanBeLabelled(kind, child)) continue;
    try {
      own.push(await createLike(trial, kind, child));
    } catch (error) {
      // A kind with a selector needs the labels that the copy lacks.
      if (!isRefusal(error)) throw error;
      trial.note(`refused: ${error.message}`);
    }
  }
  const stages = [
    () => trial.review(),
    () => trial.move('reserved'),
    () => trial.finish(),
    () => trial.review(),
  ];
  for (const stage of stages) {
    await trial.operator.start();
    await stage();
    assertNone(writesTo(trial, own));
  }
}

function runsPodsThatCanBeLabelled(kind: ChildKind, child: Manifest): boolean {
  return (
    kind.kind === 'Pod' ||
    (kind.lifecycle !== undefined && podTemplatesIn(kind, child as KubeObject).length > 0)
  );
}

/** A running object with a child's spec and owner, and none of its names, labels or annotations. */
async function createLike(trial: Trial, kind: ChildKind, child: Manifest): Promise<Member> {
  const labels = { [USERS_OWN]: 'true' };
  const { namespace, ownerReferences } = child.metadata;
  const copy: Manifest = { ...child, metadata: { namespace, name: 'users-own', labels, ownerReferences } };
  for (const { path } of kind.templates?.(copy as KubeObject) ?? []) {
    setPath(copy, [...path, 'metadata', 'labels'], labels);
    setPath(copy, [...path, 'metadata', 'annotations'], undefined);
  }
  const matchLabels = ['spec', 'selector', 'matchLabels'];
  if (getPath(copy, matchLabels)) setPath(copy, matchLabels, labels);
  const suspendPath = suspendPathOf(kind);
  if (suspendPath) setPath(copy, suspendPath, false);
  trial.note(`a user creates ${nameOf(copy)}, and names the workload as its controller`);
  return { kind, object: await trial.rig.cluster.client.create<KubeObject>(kind, copy) };
}
