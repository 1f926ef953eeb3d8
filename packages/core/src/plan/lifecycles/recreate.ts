import { isStarted } from '../child-state.ts';
import type { Lifecycle } from '../input.ts';
import { deletionOf } from '../writes.ts';

/** A child that cannot pause, such as a bare Pod: it is deleted to stop, and created again to start. */
export const recreate: Lifecycle = {
  existsWhileSuspended: false,
  stop: (kind, stored, reason) => (isStarted(kind, stored) ? [deletionOf(kind, stored, reason)] : []),
};
