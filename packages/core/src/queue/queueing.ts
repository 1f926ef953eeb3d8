import type { Plugin } from '@coxswain/sdk';
import type { Queueing } from '../plan/input.ts';
import { deferEdits } from '../plan/live-edits/defer.ts';
import { restartOnEdit } from '../plan/live-edits/restart.ts';
import { asPodSets } from './as-pod-sets/index.ts';
import { editsParent } from './edits-parent.ts';
import { throughChild } from './through-child.ts';

const EDITS_PARENT = { restart: editsParent(restartOnEdit), defer: editsParent(deferEdits) };
const AS_POD_SETS = { restart: asPodSets(restartOnEdit), defer: asPodSets(deferEdits) };

/** The one place that reads how a plugin asks to be queued. */
export function queueingOf({ suspension }: Plugin): Queueing {
  if (suspension.queuedThroughChild) return throughChild;
  return (suspension.queuedAsPodSets ? AS_POD_SETS : EDITS_PARENT)[suspension.liveEdits ?? 'restart'];
}
