import {
  controllerUidOf,
  defineLookup,
  type ChildKind,
  type KubeObject,
  type Problem,
  type Reader,
} from '@coxswain/sdk';
import { GuardedPatch } from '../plan/guarded-patch.ts';
import { isFieldTrue, isTerminating, pathOf, suspendLifecycleOf } from '../plan/child-state.ts';
import { RECORD_ANNOTATION, recordOf, recordText } from '../plan/record.ts';
import { withRecord } from '../plan/child-patch.ts';
import { stopOf, updateOf, type Write } from '../plan/writes.ts';

const QUEUE_NAME = 'kueue.x-k8s.io/queue-name';
/** On a Kueue Workload that we deactivated, and so may activate again. The value is the format's version. */
const DEACTIVATED = 'coxswain.dev/deactivated';

interface QueueEntry extends KubeObject {
  spec?: { active?: boolean };
}

/** Kueue's Workloads, by the object that each queues. */
export const queueEntries = defineLookup<QueueEntry>({
  kind: { group: 'kueue.x-k8s.io', version: 'v1beta2', kind: 'Workload', plural: 'workloads' },
  optional: true,
  groupBy: controllerUidOf,
  trim: ({ metadata, spec }) => ({
    metadata: { annotations: metadata.annotations },
    spec: { active: spec?.active },
  }),
});

export interface QueuedChildStep {
  writes: Write[];
  problem?: Problem;
}

/**
 * Passes a workload's suspension to a child that a queue may be managing. Kueue would undo a write of the
 * child's suspend field, so there its Workload is deactivated instead. We only ever undo what we did.
 */
export function stepQueuedChild(
  kind: ChildKind,
  object: KubeObject,
  { suspended, reader }: { suspended: boolean; reader: Reader },
): QueuedChildStep {
  const lifecycle = suspendLifecycleOf(kind);
  const record = recordOf(object) ?? { v: 1 };
  if (!lifecycle || isTerminating(object) || kind.isFinished?.(object)) return { writes: [] };
  if (!suspended && !record.paused) return { writes: [] };

  const entries = reader.list(queueEntries, object.metadata.uid);
  const isQueued = entries.length > 0 || object.metadata.labels?.[QUEUE_NAME] !== undefined;
  if (!suspended) {
    // The mark `queue` stays for good: a stale cache may not show yet that a Workload was deactivated.
    if (record.paused === 'queue') return { writes: entries.flatMap(activate) };
    const patch = withRecord(new GuardedPatch(object), { ...record, paused: undefined });
    if (!isQueued) patch.set(pathOf(lifecycle.field), false);
    return { writes: [{ ...updateOf(kind, object, patch), starts: true }] };
  }
  if (!isQueued) {
    if (isFieldTrue(object, lifecycle.field)) return { writes: [] };
    return {
      writes: [stopOf(kind, object, { [RECORD_ANNOTATION]: recordText({ ...record, paused: 'field' }) })],
    };
  }
  if (record.paused !== 'queue') {
    return {
      writes: [updateOf(kind, object, withRecord(new GuardedPatch(object), { ...record, paused: 'queue' }))],
    };
  }
  if (entries.length > 0 || isFieldTrue(object, lifecycle.field))
    return { writes: entries.flatMap(deactivate) };
  const message =
    `${kind.kind} ${object.metadata.name} has the label ${QUEUE_NAME} but no Kueue Workload to deactivate, so ` +
    'it keeps running. Check that Kueue runs, or remove the label.';
  return { writes: [], problem: { type: 'blocked', reason: 'SuspendWaitsForQueue', message } };
}

function deactivate(entry: QueueEntry): Write[] {
  if (entry.spec?.active === false) return [];
  const patch = new GuardedPatch(entry)
    .set(['spec', 'active'], false)
    .set(['metadata', 'annotations', DEACTIVATED], '1');
  return [updateOf(queueEntries.kind, entry, patch)];
}

function activate(entry: QueueEntry): Write[] {
  if (entry.metadata.annotations?.[DEACTIVATED] === undefined) return [];
  const patch = new GuardedPatch(entry)
    .set(['spec', 'active'], true)
    .set(['metadata', 'annotations', DEACTIVATED], undefined);
  return [{ ...updateOf(queueEntries.kind, entry, patch), starts: true }];
}
