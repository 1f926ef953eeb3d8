import { isResource, type ChildKind, type KubeObject } from '@coxswain/sdk';
import { describeChildren } from '../plugin/children.ts';
import { observedOf } from '../plugin/observed.ts';
import type { OwnedChildren } from '../plugin/owned-children.ts';
import { isFinished } from '../plugin/status.ts';
import type { Parent, Snapshot } from './input.ts';
import { CHILD_LABEL, hasChildLabel, RECORD_ANNOTATION } from './record.ts';
import { targetOf, type MergeWrite } from './writes.ts';

export interface Ownership {
  owned: OwnedChildren;
  /** What the plugin sees: those, and any that runs and may be a child. A status must not count a running child out. */
  shown: OwnedChildren;
  /** Objects that name the workload as their controller, and that are certainly not its children. */
  foreign: KubeObject[];
}

/** Those whose children all carry our label, as nearly all do. One reconcile asks several times. */
const fullyLabelled = new WeakSet<OwnedChildren>();

function isFullyLabelled(children: OwnedChildren): boolean {
  if (fullyLabelled.has(children)) return true;
  let isLabelled = true as boolean;
  children.forEach((_kind, object) => (isLabelled &&= hasChildLabel(object)));
  if (isLabelled) fullyLabelled.add(children);
  return isLabelled;
}

/**
 * Users make a workload the controller of their own objects, to have them collected with it. So a child is only
 * what carries our label or record, what the plugin recognizes, or what it lists now, if it `canList`.
 */
export function ownershipOf(parent: Parent, snapshot: Snapshot, canList: boolean): Ownership {
  const { controlled, vouchedFor } = snapshot;
  const allOurs = { owned: controlled, shown: controlled, foreign: [] };
  if (isFullyLabelled(controlled)) return allOurs;
  const unmarked: [ChildKind, KubeObject][] = [];
  controlled.forEach((kind, object) => {
    const isMarked = hasChildLabel(object) || object.metadata.annotations?.[RECORD_ANNOTATION] !== undefined;
    if (!isMarked && !vouchedFor?.has(object)) unmarked.push([kind, object]);
  });
  if (unmarked.length === 0) return allOurs;

  const doubtful = new Set(unmarked.map(([, object]) => object));
  let isCertain = canList;
  try {
    for (const object of doubtful)
      if (parent.active.plugin.recognizes?.(parent.workload, object)) doubtful.delete(object);
    const listed = canList && doubtful.size > 0 ? listedNames(parent, snapshot) : undefined;
    for (const [kind, object] of unmarked)
      if (listed?.get(kind)?.has(object.metadata.name)) doubtful.delete(object);
  } catch {
    // The plan reports a plugin that cannot list its children. Until it can, these are left alone.
    isCertain = false;
  }
  const owned = controlled.without(doubtful);
  if (isCertain) return { owned, shown: owned, foreign: [...doubtful] };
  if (!parent.active.plugin.recognizes)
    for (const [kind, object] of unmarked)
      if (kind.lifecycle && !kind.isFinished?.(object)) doubtful.delete(object);
  return { owned, shown: controlled.without(doubtful), foreign: [] };
}

/** `children` is never called for a finished workload, so that one is asked about as it was before it ran. */
function listedNames({ active, workload }: Parent, snapshot: Snapshot): Map<ChildKind, Set<string>> {
  const asked = {
    active,
    workload: isFinished(active.plugin, workload) ? { ...workload, status: undefined } : workload,
  };
  return describeChildren(asked, observedOf(asked, snapshot, snapshot.controlled)).names;
}

/** A kind that is a plugin's resource is watched whole, and needs no label. */
export function labellingOf(owned: OwnedChildren): MergeWrite[] {
  const writes: MergeWrite[] = [];
  if (isFullyLabelled(owned)) return writes;
  owned.forEach((kind, object) => {
    if (hasChildLabel(object) || isResource(kind)) return;
    const patch = (): object => ({
      metadata: { uid: object.metadata.uid, labels: { [CHILD_LABEL]: 'true' } },
    });
    writes.push({ action: 'label', ...targetOf(kind, object, 'it is adopted, and must be watched'), patch });
  });
  return writes;
}
