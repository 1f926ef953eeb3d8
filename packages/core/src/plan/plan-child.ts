import {
  controllerUidOf,
  persistentVolumeClaims,
  qualifiedPluralOf,
  type Child,
  type KubeObject,
  type Problem,
} from '@coxswain/sdk';
import { holdsPods } from '@coxswain/sdk/internal';
import { adoptionRecord, ChildPatch } from './child-patch.ts';
import { isTerminating, scaleLifecycleOf, suspendLifecycleOf } from './child-state.ts';
import { GuardedPatch } from './guarded-patch.ts';
import type { Parent, PlanInput, StoredChild } from './input.ts';
import { inStepFieldsOf, keepInStep } from './kept-in-step.ts';
import { RECORD_ANNOTATION, recordOf, withRecord } from './record.ts';
import { controllerReferenceTo, manifestOf, render, renderStored } from './render.ts';
import { deletionOf, updateOf, type UpdateWrite, type Wait, type Write } from './writes.ts';

export type ChildStep = Write | Problem | Wait | undefined;

export const BECAUSE_OUT_OF_STEP = 'it differs from what the workload asks for';

/** That of an earlier workload of the same name has the labels too, and is about to go. */
function standsInFor({ useIfLabelled }: Child, occupant: KubeObject): boolean {
  return (
    useIfLabelled !== undefined &&
    controllerUidOf(occupant) === undefined &&
    Object.entries(useIfLabelled).every(([key, value]) => occupant.metadata.labels?.[key] === value)
  );
}

/** A restore from a backup gives each workload a new uid, and so drops the owner references of its children. */
function isOrphanedChild(object: KubeObject): boolean {
  return (
    controllerUidOf(object) === undefined && object.metadata.annotations?.[RECORD_ANNOTATION] !== undefined
  );
}

/** An orphaned child that can go, since it is made again. A claim cannot: it holds the data that was restored. */
export function isDisposableOrphan({ kind }: Child, occupant: KubeObject): boolean {
  return isOrphanedChild(occupant) && qualifiedPluralOf(kind) !== persistentVolumeClaims.plural;
}

function remedyFor(child: Child, occupant: KubeObject, { workload }: Parent): string {
  if (!isOrphanedChild(occupant)) return 'Delete it, or choose another name.';
  const origin = "It is an earlier workload's child, as after a restore from a backup.";
  if (isDisposableOrphan(child, occupant)) return `${origin} Delete it, and it is made again.`;
  const patch = JSON.stringify({ metadata: { ownerReferences: [controllerReferenceTo(workload)] } });
  return `${origin} To keep its data, give it this merge patch: ${patch}`;
}

export function planMissingChild(child: Child, { parent, snapshot }: PlanInput): ChildStep {
  const { kind, name } = child;
  if (child.held || (parent.suspended && !parent.queueing.lifecycleOf(kind).existsWhileSuspended))
    return undefined;

  const mayBorrow = child.unowned === true || child.ifTaken === 'use';
  const occupant = snapshot.occupant(kind, name, mayBorrow);
  if (occupant) {
    if (mayBorrow) return undefined;
    // Asking for it as an expected one has its deletion noticed.
    if (standsInFor(child, occupant) && snapshot.occupant(kind, name, true)) return undefined;
    return {
      type: 'taken',
      reason: 'ChildNameTaken',
      message: `${kind.kind} ${name} exists and is not controlled by this ${parent.workload.kind}. ${remedyFor(child, occupant, parent)}`,
      child: { kind: kind.kind, name, action: 'create' },
    };
  }
  const requeueAfterMs = snapshot.nameHeldForMs(kind, name);
  if (requeueAfterMs > 0)
    return {
      waitsFor: `${kind.kind} ${name} was just deleted, and is made again in a moment.`,
      requeueAfterMs,
    };
  return {
    action: 'create',
    kind,
    name,
    reason: 'it is missing',
    starts: kind.lifecycle !== undefined && !parent.suspended,
    manifest: () => manifestOf(parent, child),
    ...(parent.standing?.isInstalled &&
      holdsPods(kind) && { sample: () => manifestOf({ ...parent, suspended: false }, child) }),
  };
}

export function planStoredChild(
  child: Child,
  stored: KubeObject,
  input: PlanInput,
  siblings: readonly Child[],
): ChildStep {
  const { kind, name } = child;
  const { parent } = input;
  if (isTerminating(stored)) {
    if (child.held || (kind.lifecycle && parent.suspended)) return undefined;
    return {
      waitsFor: `${kind.kind} ${name} is being deleted, and is made again once it has gone. Check its finalizers, and the nodes of any pods.`,
    };
  }
  if (child.outdated) {
    const event = child.outdatedEvent;
    return { ...deletionOf(kind, stored, 'the plugin says it is outdated'), ...(event && { event }) };
  }
  // A finished child that can be suspended is history. A finished bare Pod still needs its record.
  if ((suspendLifecycleOf(kind) ?? scaleLifecycleOf(kind)) && kind.isFinished?.(stored))
    return child.keptInStepWhenFinished ? planFinishedChild(parent, child, stored) : undefined;

  const record = recordOf(stored);
  // A stop leaves a partial record, and so does a plugin whose kind had no lifecycle before.
  if (!record || (scaleLifecycleOf(kind) && !record.scale?.body)) {
    const patch = withRecord(new GuardedPatch(stored), adoptionRecord(parent, child, stored));
    return { ...updateOf(kind, stored, patch, 'it is adopted, and needs a record'), incidental: true };
  }
  const found = { child, stored, record };
  return parent.queueing.lifecycleOf(kind).place?.(found, input, siblings) ?? planUpkeep(parent, found);
}

function planUpkeep(parent: Parent, found: StoredChild): UpdateWrite | undefined {
  const { child, stored, record } = found;
  const inheritsAnew = record.inherited !== parent.inheritance().digest;
  const isKeptInStep = inStepFieldsOf(child).length > 0;
  if (!inheritsAnew && (!isKeptInStep || child.kind.isFinished?.(stored))) return undefined;
  const changes = new ChildPatch(found, renderStored(parent, found));
  const patch = (inheritsAnew ? changes.syncOwnMetadata() : changes).keepInStep().finish();
  if (patch.isEmpty) return undefined;
  const reason = inheritsAnew ? "the workload's labels or annotations changed" : BECAUSE_OUT_OF_STEP;
  return { ...updateOf(child.kind, stored, patch, reason), incidental: !isKeptInStep };
}

function planFinishedChild(parent: Parent, child: Child, stored: KubeObject): UpdateWrite | undefined {
  const patch = new GuardedPatch(stored);
  keepInStep(patch, inStepFieldsOf(child), {
    wanted: render(parent, child).body,
    stored,
    hasChanged: false,
  });
  if (patch.isEmpty) return undefined;
  return { ...updateOf(child.kind, stored, patch, BECAUSE_OUT_OF_STEP), incidental: true };
}
