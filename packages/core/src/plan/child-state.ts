import { getPath } from '@coxswain/sdk';
import type { ChildKind, KubeObject } from '@coxswain/sdk';
import { isFieldTrue } from '../base/field-path.ts';
import { countOf, scaleLifecycleOf, suspendLifecycleOf } from '../plugin/child-lifecycle.ts';
import { recordOf } from './record.ts';

export * from '../plugin/child-lifecycle.ts';

/** Whether the status of a child that has a count is about its current spec. */
export function isObserved(kind: ChildKind, object: KubeObject): boolean {
  return (
    scaleLifecycleOf(kind)?.isObserved?.(object) ??
    Number(getPath(object, ['status', 'observedGeneration'])) >= (object.metadata.generation ?? 0)
  );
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
