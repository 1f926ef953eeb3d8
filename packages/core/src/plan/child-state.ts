import { getPath, type ChildKind, type KubeObject, type SuspendLifecycle } from '@coxswain/sdk';

const paths = new Map<string, readonly string[]>();

/** Splits a declared field. They are few, and this runs once for each child in each pass. */
export function pathOf(field: string): readonly string[] {
  let path = paths.get(field);
  if (!path) paths.set(field, (path = field.split('.')));
  return path;
}

export function isFieldTrue(object: object, field: string): boolean {
  return getPath(object, pathOf(field)) === true;
}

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
