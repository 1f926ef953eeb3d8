import type { Plugin } from '@coxswain/sdk';
import type { Queueing } from '../plan/input.ts';
import { deferEdits } from '../plan/live-edits/defer.ts';
import { restartOnEdit } from '../plan/live-edits/restart.ts';
import { editsParent } from './edits-parent.ts';
import { throughChild } from './through-child.ts';

const BY_LIVE_EDITS = { restart: editsParent(restartOnEdit), defer: editsParent(deferEdits) };

/** The one place that reads how a plugin asks to be queued. */
export function queueingOf({ suspension }: Plugin): Queueing {
  return suspension.queuedThroughChild ? throughChild : BY_LIVE_EDITS[suspension.liveEdits ?? 'restart'];
}
