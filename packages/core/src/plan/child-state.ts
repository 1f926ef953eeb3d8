import type { ChildKind, KubeObject, SuspendLifecycle } from '@coxswain/sdk';
import { isFieldTrue } from '../base/field-path.ts';

export function suspendLifecycleOf(kind: ChildKind): SuspendLifecycle<KubeObject> | undefined {
  return kind.lifecycle?.type === 'suspend' ? kind.lifecycle : undefined;
}

export function isTerminating(object: KubeObject): boolean {
  return object.metadata.deletionTimestamp !== undefined;
}

/** Whether a child is suspended and could run again. */
export function isPaused(kind: ChildKind, object: KubeObject): boolean {
  const lifecycle = suspendLifecycleOf(kind);
  return lifecycle !== undefined && isFieldTrue(object, lifecycle.field) && !kind.isFinished?.(object);
}

/** Whether stopping a child takes a write. A finished bare Pod does, since it holds its successor's name. */
export function isStarted(kind: ChildKind, object: KubeObject): boolean {
  if (!kind.lifecycle || isTerminating(object)) return false;
  if (kind.lifecycle.type === 'recreate') return true;
  return !isFieldTrue(object, kind.lifecycle.field) && !kind.isFinished?.(object);
}
