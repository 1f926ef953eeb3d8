import {
  equalJson,
  getPath,
  jobs,
  setPath,
  type ChildKind,
  type KubeObject,
  type SuspendLifecycle,
} from '@coxswain/sdk';
import { pathOf } from '../../base/field-path.ts';
import { ChildPatch } from '../child-patch.ts';
import { isPaused, isStarted, isTerminating, suspendLifecycleOf } from '../child-state.ts';
import { GuardedPatch, type PatchOperation } from '../guarded-patch.ts';
import type { Lifecycle, Parent, PlanInput, StoredChild } from '../input.ts';
import { RECORD_ANNOTATION, recordOf, recordText, withRecord, type ChildRecord } from '../record.ts';
import { renderStored, type Rendered } from '../render.ts';
import { deletionOf, targetOf, updateOf } from '../writes.ts';
import type { MergeWrite, UpdateWrite, Wait, Write } from '../writes.ts';

/** Siblings that stop together then share the text of one record. */
const STOP_TIME_STEP_MS = 250;

/** A child with a suspend field, such as a Job. It keeps its identity, and takes new placement while stopped. */
export const suspend: Lifecycle = {
  existsWhileSuspended: true,

  prepareBody(kind, body, { suspended }, record) {
    setPath(body, pathOf(declared(kind).field), suspended);
    return record;
  },

  stop(kind, stored, reason) {
    if (!isStarted(kind, stored)) return [];
    const record = recordOf(stored);
    const confirmable = declared(kind).reportsSuspended?.(stored) === false;
    return [suspensionOf(kind, stored, reason, (at) => record && withStop(record, at, confirmable))];
  },

  drain(kind, stored, input) {
    const record = isPaused(kind, stored) && !isTerminating(stored) ? recordOf(stored) : undefined;
    if (!record || record.placement === input.parent.placement(record.v)) return undefined;
    return awaitStop(kind, stored, record, input);
  },

  place(found, input) {
    const { child, stored, record } = found;
    const isDue = input.parent.suspended ? declared(child.kind).followsWhileSuspended : !child.held;
    if (!isDue || !isPaused(child.kind, stored)) return undefined;
    return awaitStop(child.kind, stored, record, input) ?? planPlacement(found, input.parent);
  },
};

export function declared(kind: ChildKind): SuspendLifecycle<KubeObject> {
  const lifecycle = suspendLifecycleOf(kind);
  if (!lifecycle) throw new Error(`${kind.kind} has no suspend field`);
  return lifecycle;
}

export function suspensionOf(
  kind: ChildKind,
  stored: KubeObject,
  reason: string,
  recordAt: (sentAt: Date) => ChildRecord | undefined,
): MergeWrite {
  const patch = (sentAt: Date): object => {
    const record = recordAt(sentAt);
    const annotations = record && { [RECORD_ANNOTATION]: recordText(record) };
    const body = { metadata: { uid: stored.metadata.uid, ...(annotations && { annotations }) } };
    setPath(body, pathOf(declared(kind).field), true);
    return body;
  };
  return { action: 'suspend', ...targetOf(kind, stored, reason), patch };
}

function withStop(record: ChildRecord, now: Date, confirmable: boolean): ChildRecord {
  const at = Math.ceil(now.getTime() / STOP_TIME_STEP_MS) * STOP_TIME_STEP_MS;
  return { ...record, stop: { at, confirmable } };
}

/**
 * The child's controller may have made pods that it has not counted yet. So new placement needs proof that it
 * saw the stop, or else the time that it takes to see one. That time counts from the record, which a restart keeps.
 */
function awaitStop(
  kind: ChildKind,
  stored: KubeObject,
  record: ChildRecord,
  { parent, snapshot: { now } }: PlanInput,
): Wait | UpdateWrite | undefined {
  const lifecycle = declared(kind);
  const waitsFor = `${kind.kind} ${stored.metadata.name} is suspended, but its controller has not reported that its pods have stopped.`;
  if (!lifecycle.isIdle(stored)) return { waitsFor };
  const isConfirmed =
    record.placement === parent.placement(record.v) ||
    (lifecycle.isStopConfirmed?.(stored) ?? true) ||
    (record.stop?.confirmable && lifecycle.reportsSuspended?.(stored));
  if (isConfirmed) return undefined;

  const lagMs = lifecycle.controllerLagMs ?? declared(jobs).controllerLagMs ?? 0;
  const remainingMs = (record.stop?.at ?? Infinity) + lagMs - now.getTime();
  if (remainingMs <= 0) return undefined;
  if (remainingMs <= 2 * lagMs + STOP_TIME_STEP_MS) return { waitsFor, requeueAfterMs: remainingMs };
  // Someone else suspended it, or the clock that timed the stop was far ahead of ours.
  const patch = withRecord(new GuardedPatch(stored), withStop(record, now, false));
  return updateOf(kind, stored, patch, 'its stop is unconfirmed, and must be timed');
}

/** New placement and the resume are one write, so no pod can start between them. */
function planPlacement(found: StoredChild, parent: Parent): Write | undefined {
  const { child, stored, record } = found;
  const statusChanges = (declared(child.kind).clearedStatus ?? [])
    .filter((field) => getPath(stored, ['status', field]) !== undefined)
    .flatMap((field) => new GuardedPatch(stored).set(['status', field], undefined).changes);
  const reason = parent.suspended ? 'the suspended workload was edited' : 'the workload is not suspended';
  const target = { ...targetOf(child.kind, stored, reason), statusChanges };
  // With no digest there is no edit to find, so the child is resumed whatever its body turns out to be.
  if (!parent.suspended && !record.rest)
    return {
      ...target,
      action: 'resume',
      changes: [],
      render: () => placingOf(found, parent, renderStored(parent, found)),
    };

  const wanted = renderStored(parent, found);
  if (record.rest && wanted.record.rest && record.rest !== wanted.record.rest)
    return deletionOf(child.kind, stored, 'it is suspended, and was edited in a way that it cannot take');
  const changes = placingOf(found, parent, wanted);
  if (changes.length === 0) return undefined;
  return { ...target, action: parent.suspended ? 'update' : 'resume', changes };
}

function placingOf(found: StoredChild, parent: Parent, wanted: Rendered): readonly PatchOperation[] {
  const { child, record } = found;
  const lifecycle = declared(child.kind);
  const stop = parent.suspended ? record.stop : undefined;
  const changes = new ChildPatch({ ...found, record: { ...record, stop } }, wanted);
  // While suspended only the record is compared, or what a webhook added would be fought over in every reconcile.
  const isPlaced =
    record.placement === wanted.record.placement && equalJson(record.keys ?? [], wanted.record.keys);
  if (!parent.suspended || !isPlaced) changes.syncPlacement(lifecycle);
  // A child that ignores edits keeps those made directly to it, too.
  const ignoresEdits = child.whenEdited === 'keep' && !lifecycle.followsWhileSuspended;
  if (!ignoresEdits || record.inherited !== wanted.record.inherited) changes.syncOwnMetadata();
  else changes.renewAnnotations();
  const patch = changes.keepInStep().finish();
  if (!parent.suspended) patch.set(pathOf(lifecycle.field), false);
  return patch.changes;
}
