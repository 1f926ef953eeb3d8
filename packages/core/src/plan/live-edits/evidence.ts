// A queue can suspend, edit and resume between two reconciles. Where a plain edit must not stop pods, these tell the two apart.
import { isPaused, isStarted, isTerminating, scaleLifecycleOf } from '../child-state.ts';
import { GuardedPatch } from '../guarded-patch.ts';
import type { LiveEdits, PlanInput } from '../input.ts';
import { recordOf, withRecord } from '../record.ts';
import { updateOf, type Write } from '../writes.ts';
import { showsResume } from './field-owners.ts';
import { stopsOf, type RecordedChild } from './misplaced.ts';

const seenBy = ({ record }: RecordedChild): number => record.seen?.[0] ?? 0;

/**
 * Stops misplaced children on evidence of a suspension that we missed. With none, it records the generation, so
 * that the same edit is not judged again. `onEdit` is the Event for a change of placement that stops nothing.
 */
export function stopIfSuspensionWasMissed(
  input: PlanInput,
  misplaced: readonly RecordedChild[],
  onEdit?: Write['event'],
): ReturnType<LiveEdits['plan']> {
  const { parent, snapshot } = input;
  const { runs, newest, keeper, lastPausedStart, lastScaledDown } = survey(input);
  const placement = keeper && parent.placement(keeper.record.v);
  if (!runs || placement === undefined || !keeper) return { stops: [] };
  const restart = (children: readonly RecordedChild[], evidence: string): ReturnType<LiveEdits['plan']> => ({
    stops: stopsOf(children, `its placement changed and ${evidence}`, input),
  });

  // A suspension that stopped one child was meant for all that started with it or before it.
  const outlasting = misplaced.filter((child) => {
    const start = child.record.scale?.started ?? seenBy(child);
    return start <= lastPausedStart || start < lastScaledDown;
  });
  if (outlasting.length > 0) return restart(outlasting, 'a suspension had stopped only some of its children');

  const generation = parent.workload.metadata.generation ?? 0;
  const [seenGeneration = 0, seenPlacement] = newest?.record.seen ?? [];
  if (newest && seenGeneration >= generation) return { stops: [] };
  const isEdited = misplaced.length > 0 && (!newest || seenPlacement !== parent.placement(newest.record.v));
  if (misplaced.length > 0 && (snapshot.resumedAtGeneration ?? 0) > seenGeneration)
    return restart(misplaced, 'it was suspended and resumed');
  // A suspend and a resume take two generations.
  const mayHideSuspension = isEdited && generation - seenGeneration > 1;
  if (mayHideSuspension && showsResume(snapshot.managedFields(), parent, misplaced))
    return restart(misplaced, 'its managedFields show that it was resumed since');

  const seen: [number, string] = [generation, placement];
  const patch = withRecord(new GuardedPatch(keeper.object), { ...keeper.record, seen });
  const update = updateOf(keeper.kind, keeper.object, patch, 'it records the last edit that was seen');
  return { stops: [], acknowledgement: { ...update, ...(isEdited && onEdit && { event: onEdit }) } };
}

interface Survey {
  runs: boolean;
  /** The child whose record names the newest generation. */
  newest?: RecordedChild;
  /** The child best fit to record the next one: one that runs nothing, so that the others keep their start. */
  keeper?: RecordedChild;
  /** The latest generation for which a child that is suspended now was started. */
  lastPausedStart: number;
  /** The latest generation at which a child that is still at zero was stopped. */
  lastScaledDown: number;
}

function survey({ owned, parent }: PlanInput): Survey {
  const found: Survey = { runs: false, lastPausedStart: -1, lastScaledDown: -1 };
  owned.forEach((kind, object) => {
    const record = recordOf(object);
    if (!record) return;
    const child = { kind, object, record };
    found.runs ||= isStarted(kind, object);
    if (record.seen && (!found.newest || seenBy(child) > seenBy(found.newest))) found.newest = child;
    if (isPaused(kind, object)) {
      if (scaleLifecycleOf(kind))
        found.lastScaledDown = Math.max(found.lastScaledDown, record.scale?.stopped ?? -1);
      // Where every edit suspends such a child, its suspension proves nothing.
      else if (parent.queueing.liveEdits.tracksGenerations)
        found.lastPausedStart = Math.max(found.lastPausedStart, seenBy(child));
    }
    if (isTerminating(object)) return;
    if (!found.keeper || (found.keeper.kind.lifecycle && !kind.lifecycle)) found.keeper = child;
  });
  return found;
}
