import type { ChildKind, KubeObject } from '@coxswain/sdk';
import { isStarted, scaleLifecycleOf } from '../child-state.ts';
import type { PlanInput } from '../input.ts';
import { recordOf, type ChildRecord } from '../record.ts';
import type { StopWrite } from '../writes.ts';

export interface RecordedChild {
  kind: ChildKind;
  object: KubeObject;
  record: ChildRecord;
}

/** The children that run with a placement that the workload no longer asks for. */
export function misplacedChildren({ parent, owned }: PlanInput): RecordedChild[] {
  const misplaced: RecordedChild[] = [];
  owned.forEach((kind, object) => {
    const record = kind.lifecycle && recordOf(object);
    // It is taken as it stands once it has been adopted.
    if (scaleLifecycleOf(kind) && !record?.scale?.body) return;
    const placement = record && parent.placement(record.v);
    if (placement !== undefined && record && record.placement !== placement && isStarted(kind, object))
      misplaced.push({ kind, object, record });
  });
  return misplaced;
}

export function stopsOf(children: readonly RecordedChild[], reason: string, input: PlanInput): StopWrite[] {
  const event = { reason: 'PlacementChanged', message: `Its pods are restarted, because ${reason}.` };
  return children
    .flatMap(({ kind, object }) => input.parent.queueing.lifecycleOf(kind).stop(kind, object, reason, input))
    .flatMap((step) => ('action' in step ? [{ ...step, event }] : []));
}
