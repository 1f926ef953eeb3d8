import type { ChildKind, KubeObject } from '@coxswain/sdk';
import { GuardedPatch } from '../guarded-patch.ts';
import { isPaused, isStarted, isTerminating } from '../child-state.ts';
import type { OwnedChildren } from '../../plugin/owned-children.ts';
import { recordOf, type ChildRecord } from '../record.ts';
import { withRecord } from '../child-patch.ts';
import type { Subject } from '../input.ts';
import { stopOf, updateOf, type Write } from '../writes.ts';

export interface MissedSuspension {
  /** Children that run with the placement of an earlier admission. */
  stops: Write[];
  /** Stores that an edit was seen alone, so that the next one is not mistaken for a suspend and a resume. */
  acknowledgement?: Write;
}

/** A queue can suspend, edit and resume between two passes. That shows only in the children's records. */
export function findMissedSuspension(subject: Subject, owned: OwnedChildren): MissedSuspension {
  const { active, workload, placement } = subject;
  if (placement === undefined) return { stops: [] };
  const stops: Write[] = [];
  let runs = false as boolean;
  owned.forEach((kind, object) => {
    const record = recordOf(object);
    if (!record || !isStarted(kind, object)) return;
    runs = true;
    if (record.placement !== placement) stops.push(stopOf(kind, object));
  });
  if (!runs || active.plugin.suspension.liveEdits !== 'defer') return { stops };

  const halfStopped = outlastingSiblings(owned, stops);
  if (halfStopped.length > 0) return { stops: halfStopped };

  const generation = workload.metadata.generation ?? 0;
  const { seen, keeper } = lastSeen(owned);
  if (seen && seen[0] >= generation) return { stops: [] };
  const mayHideSuspension = !seen || (generation - seen[0] > 1 && seen[1] !== placement);
  if ((mayHideSuspension && stops.length > 0) || !keeper) return { stops };
  const patch = withRecord(new GuardedPatch(keeper.object), {
    ...keeper.record,
    seen: [generation, placement],
  });
  return { stops: [], acknowledgement: updateOf(keeper.kind, keeper.object, patch) };
}

/** A suspension that stopped a child was meant for all that started with it or before it. */
function outlastingSiblings(owned: OwnedChildren, stops: readonly Write[]): Write[] {
  const startOf = (object: KubeObject): number => recordOf(object)?.seen?.[0] ?? 0;
  let lastPausedStart = -1;
  owned.forEach((kind, object) => {
    if (stops.length > 0 && isPaused(kind, object))
      lastPausedStart = Math.max(lastPausedStart, startOf(object));
  });
  return stops.filter((write) => 'object' in write && startOf(write.object) <= lastPausedStart);
}

interface Keeper {
  kind: ChildKind;
  object: KubeObject;
  record: ChildRecord;
}

/** The newest generation that any record names, and the child best fit to keep the next: one that runs nothing. */
function lastSeen(owned: OwnedChildren): { seen: ChildRecord['seen']; keeper: Keeper | undefined } {
  let seen: ChildRecord['seen'];
  let keeper: Keeper | undefined;
  owned.forEach((kind, object) => {
    const record = recordOf(object);
    if (!record) return;
    if (record.seen && record.seen[0] > (seen?.[0] ?? -1)) seen = record.seen;
    if (isTerminating(object)) return;
    if (!keeper || (keeper.kind.lifecycle && !kind.lifecycle)) keeper = { kind, object, record };
  });
  return { seen, keeper };
}
