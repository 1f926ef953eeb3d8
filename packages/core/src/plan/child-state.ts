import { getPath } from '@coxswain/sdk';
import type { ChildKind, KubeObject, ScaleLifecycle, SuspendLifecycle } from '@coxswain/sdk';
import { isFieldTrue, pathOf } from '../base/field-path.ts';
import { recordOf } from './record.ts';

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

/** Whether the status of a child that has a count is about its current spec. */
export function isObserved(kind: ChildKind, object: KubeObject): boolean {
  return (
    scaleLifecycleOf(kind)?.isObserved?.(object) ??
    Number(getPath(object, ['status', 'observedGeneration'])) >= (object.metadata.generation ?? 0)
  );
}

export function isTerminating(object: KubeObject): boolean {
  return object.metadata.deletionTimestamp !== undefined;
}

/** Whether a child is suspended and could run again. A count of zero may also be what its plugin or an autoscaler wants. */
export function isPaused(kind: ChildKind, object: KubeObject): boolean {
  if (scaleLifecycleOf(kind))
    return (
      countOf(kind, object) === 0 &&
      recordOf(object)?.scale?.stopped !== undefined &&
      !kind.isFinished?.(object)
    );
  const lifecycle = suspendLifecycleOf(kind);
  return lifecycle !== undefined && isFieldTrue(object, lifecycle.field) && !kind.isFinished?.(object);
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
