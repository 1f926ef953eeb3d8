// What a child's own fields say, by the lifecycle that its kind declares.
import { getPath } from '@coxswain/sdk';
import type { ChildKind, KubeObject, ScaleLifecycle, SuspendLifecycle } from '@coxswain/sdk';
import { isFieldTrue, pathOf } from '../base/field-path.ts';

export function suspendLifecycleOf(kind: ChildKind): SuspendLifecycle<KubeObject> | undefined {
  return kind.lifecycle?.type === 'suspend' ? kind.lifecycle : undefined;
}

export function scaleLifecycleOf(kind: ChildKind): ScaleLifecycle<KubeObject> | undefined {
  return kind.lifecycle?.type === 'scale' ? kind.lifecycle : undefined;
}

/** The replicas that a stored child or a body asks for, if its kind has a count and it is set. */
export function countOf(kind: ChildKind, object: KubeObject): number | undefined {
  const lifecycle = scaleLifecycleOf(kind);
  return (lifecycle && (getPath(object, pathOf(lifecycle.field)) as number | null)) ?? undefined;
}

export function isTerminating(object: KubeObject): boolean {
  return object.metadata.deletionTimestamp !== undefined;
}

/** Whether stopping a child takes a write. A finished bare Pod does, since it holds its successor's name. */
export function isStarted(kind: ChildKind, object: KubeObject): boolean {
  if (!kind.lifecycle || isTerminating(object)) return false;
  if (kind.lifecycle.type === 'recreate') return true;
  const isStopped = scaleLifecycleOf(kind)
    ? countOf(kind, object) === 0
    : isFieldTrue(object, kind.lifecycle.field);
  return !isStopped && !kind.isFinished?.(object);
}
