import type { LiveEdits, Queueing } from '../plan/input.ts';
import { lifecycleOf } from '../plan/lifecycles/index.ts';
import { admissionMarks } from './kueue.ts';

/** The queue, if there is one, suspends the workload itself and writes placement into its templates. */
export function editsParent(liveEdits: LiveEdits): Queueing {
  return { ...admissionMarks, reads: [], queuesChild: false, liveEdits, lifecycleOf };
}
