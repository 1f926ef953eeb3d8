import { isPaused, isStarted, isTerminating } from '../child-state.ts';
import { GuardedPatch } from '../guarded-patch.ts';
import type { LiveEdits, PlanInput } from '../input.ts';
import { recordOf, withRecord } from '../record.ts';
import { updateOf } from '../writes.ts';
import { showsResume } from './field-owners.ts';
import { misplacedChildren, stopsOf, type RecordedChild } from './restart.ts';

const DEFERRED = {
  reason: 'EditDeferred',
  message:
    'Running pods keep their placement and metadata. Suspend and resume the workload to apply the edit.',
};

/** The generation of the workload for which a child was started. */
const startOf = ({ record }: RecordedChild): number => record.seen?.[0] ?? 0;

/** An edit waits for the next resume. So running pods end only on evidence of a suspension that we missed. */
export const deferEdits: LiveEdits = {
  tracksGenerations: true,

  plan(input) {
    const { parent, snapshot } = input;
    const { runs, newest, keeper, lastPausedStart } = survey(input);
    const placement = keeper && parent.placement(keeper.record.v);
    if (!runs || placement === undefined || !keeper) return { stops: [] };
    const misplaced = misplacedChildren(input);
    const restart = (children: RecordedChild[], evidence: string): ReturnType<LiveEdits['plan']> => ({
      stops: stopsOf(children, `its placement changed and ${evidence}`, input),
    });

    // A suspension that stopped one child was meant for all that started with it or before it.
    const outlasting = misplaced.filter((child) => startOf(child) <= lastPausedStart);
    if (outlasting.length > 0)
      return restart(outlasting, 'a suspension had stopped only some of its children');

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
    return { stops: [], acknowledgement: { ...update, ...(isEdited && { event: DEFERRED }) } };
  },
};

interface Survey {
  runs: boolean;
  /** The child whose record names the newest generation. */
  newest?: RecordedChild;
  /** The child best fit to record the next one: one that runs nothing, so that the others keep their start. */
  keeper?: RecordedChild;
  lastPausedStart: number;
}

function survey({ owned }: PlanInput): Survey {
  const found: Survey = { runs: false, lastPausedStart: -1 };
  owned.forEach((kind, object) => {
    const record = recordOf(object);
    if (!record) return;
    const child = { kind, object, record };
    found.runs ||= isStarted(kind, object);
    if (record.seen && (!found.newest || startOf(child) > startOf(found.newest))) found.newest = child;
    if (isPaused(kind, object)) found.lastPausedStart = Math.max(found.lastPausedStart, startOf(child));
    if (isTerminating(object)) return;
    if (!found.keeper || (found.keeper.kind.lifecycle && !kind.lifecycle)) found.keeper = child;
  });
  return found;
}
