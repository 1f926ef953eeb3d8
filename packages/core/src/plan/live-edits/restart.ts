import { isSuspendable } from '@coxswain/sdk/internal';
import { scaleLifecycleOf } from '../child-state.ts';
import type { LiveEdits } from '../input.ts';
import { stopIfSuspensionWasMissed } from './evidence.ts';
import { misplacedChildren, stopsOf } from './misplaced.ts';

const BECAUSE_MISPLACED = "the workload's pod templates ask for other placement";

/**
 * A queue can suspend, edit and resume between two reconciles, which shows only in the children's records. So a
 * misplaced child is stopped. One that can roll does that instead, unless the suspension is evident.
 */
export const restartOnEdit: LiveEdits = {
  tracksGenerations: false,
  rolls: true,

  plan(input) {
    const { plugin, owns } = input.parent.active;
    const { rolling = [], others = [] } = Object.groupBy(misplacedChildren(input), ({ kind }) =>
      scaleLifecycleOf(kind) ? 'rolling' : 'others',
    );
    const stops = stopsOf(others, BECAUSE_MISPLACED, input);
    const mayRoll = owns.some((kind) => scaleLifecycleOf(kind) && input.owned.ofKind(kind).length > 0);
    if (!mayRoll || !isSuspendable(plugin)) return { stops };
    const missed = stopIfSuspensionWasMissed(input, rolling);
    return stops.length > 0 ? { stops: [...stops, ...missed.stops] } : missed;
  },
};
