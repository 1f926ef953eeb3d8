import {
  equalJson,
  getPath,
  type Child,
  type ChildKind,
  type KubeObject,
  type Problem,
  type SuspendLifecycle,
} from '@coxswain/sdk';
import { GuardedPatch } from './guarded-patch.ts';
import { keepInStep } from './kept-in-step.ts';
import { isPaused, isTerminating, pathOf, suspendLifecycleOf } from './child-state.ts';
import { recordOf, type ChildRecord } from './record.ts';
import { manifestOf, render } from './render.ts';
import { adoptionRecord, Revision, withRecord } from './child-patch.ts';
import type { Subject } from './input.ts';
import { deletionOf, updateOf, type Write } from './writes.ts';

/** What planning needs to know besides the workload and its children. */
export interface Surroundings {
  /** The object that holds a child's name and is not among the workload's children. */
  stranger(child: Child): KubeObject | undefined;
  /** Whether a stop that the child's controller has not confirmed is old enough to be trusted. */
  hasSettled(): boolean;
  /** Whether the child's own controller may not have noticed yet that a namesake has gone. Default: no. */
  wasJustFreed?(child: Child): boolean;
}

/** Text says what must happen before a write can be made for the child. */
export type ChildStep = Write | Problem | string | undefined;

export function planMissingChild(subject: Subject, child: Child, surroundings: Surroundings): ChildStep {
  const { kind, name } = child;
  const { queuedThroughChild } = subject.active.plugin.suspension;
  // A queue would admit and start a child that was created suspended.
  const canStartStopped = !kind.lifecycle || (kind.lifecycle.type === 'suspend' && !queuedThroughChild);
  if (child.held || (subject.suspended && !canStartStopped)) return undefined;

  const stranger = surroundings.stranger(child);
  if (!stranger) {
    if (surroundings.wasJustFreed?.(child))
      return `${kind.kind} ${name} was just deleted, and is made again in a moment.`;
    const starts = kind.lifecycle !== undefined && !subject.suspended;
    return { action: 'create', kind, name, manifest: manifestOf(subject, child), starts };
  }
  if (child.unowned || child.ifTaken === 'use') return undefined;
  return {
    type: 'taken',
    reason: 'ChildNameTaken',
    message: `${kind.kind} ${name} exists and is not controlled by this ${subject.workload.kind}. Delete it, or choose another name.`,
    child: { kind: kind.kind, name, action: 'create' },
  };
}

export function planStoredChild(
  subject: Subject,
  child: Child,
  stored: KubeObject,
  surroundings: Surroundings,
): ChildStep {
  const { kind } = child;
  if (isTerminating(stored)) {
    if (child.held || (kind.lifecycle && subject.suspended)) return undefined;
    return `${kind.kind} ${child.name} is being deleted, and is made again once it has gone. Check its finalizers, and the nodes of any pods.`;
  }
  if (child.outdated) return deletionOf(kind, stored);
  // A finished child that can be suspended is history. A finished bare Pod still needs its record.
  if (suspendLifecycleOf(kind) && kind.isFinished?.(stored))
    return child.keptInStepWhenFinished ? planFinishedChild(subject, child, stored) : undefined;

  const record = recordOf(stored);
  if (!record) {
    const adopted = adoptionRecord(child, stored, render(subject, child));
    return { ...updateOf(kind, stored, withRecord(new GuardedPatch(stored), adopted)), incidental: true };
  }
  const lifecycle = suspendLifecycleOf(kind);
  if (lifecycle && !subject.active.plugin.suspension.queuedThroughChild && isPaused(kind, stored)) {
    const resumes = !subject.suspended && !child.held;
    if (resumes || (subject.suspended && lifecycle.followsWhileSuspended)) {
      return (
        waitForStop(subject, kind, stored, surroundings) ??
        planPlacement(subject, { child, stored, record, lifecycle })
      );
    }
  }

  const inheritsAnew = record.inherited !== subject.inheritance.digest;
  if (!inheritsAnew && (!child.keptInStep?.length || kind.isFinished?.(stored))) return undefined;
  const revision = new Revision(child, stored, record, render(subject, child));
  const patch = (inheritsAnew ? revision.syncOwnMetadata() : revision).keepInStep().finish();
  return patch.isEmpty
    ? undefined
    : { ...updateOf(kind, stored, patch), incidental: !child.keptInStep?.length };
}

function planFinishedChild(subject: Subject, child: Child, stored: KubeObject): ChildStep {
  const patch = new GuardedPatch(stored);
  keepInStep(patch, child.keptInStep ?? [], {
    wanted: render(subject, child).body,
    stored,
    hasChanged: false,
  });
  return patch.isEmpty ? undefined : { ...updateOf(child.kind, stored, patch), incidental: true };
}

/** Why a suspended child cannot take the workload's placement yet: pods from its own may be left. */
export function waitForStop(
  subject: Subject,
  kind: ChildKind,
  stored: KubeObject,
  surroundings: Surroundings,
): string | undefined {
  const lifecycle = suspendLifecycleOf(kind);
  const isConfirmed = (): boolean =>
    recordOf(stored)?.placement === subject.placement ||
    (lifecycle?.isStopConfirmed?.(stored) ?? true) ||
    surroundings.hasSettled();
  if (lifecycle?.isIdle(stored) && isConfirmed()) return undefined;
  return `${kind.kind} ${stored.metadata.name} is suspended, but its controller has not reported that its pods have stopped.`;
}

interface PausedChild {
  child: Child;
  stored: KubeObject;
  record: ChildRecord;
  lifecycle: SuspendLifecycle<KubeObject>;
}

/** New placement and the resume are one write, so no pod can start between them. */
function planPlacement(subject: Subject, { child, stored, record, lifecycle }: PausedChild): ChildStep {
  const wanted = render(subject, child);
  if (record.rest && wanted.record.rest && record.rest !== wanted.record.rest)
    return deletionOf(child.kind, stored);

  const revision = new Revision(child, stored, record, wanted);
  // While suspended only the record is compared, or what a webhook added would be fought over in every pass.
  const isPlaced =
    record.placement === wanted.record.placement && equalJson(record.keys ?? [], wanted.record.keys);
  if (!subject.suspended || !isPlaced) revision.syncPlacement(lifecycle);
  // A child that ignores edits keeps those made directly to it, too.
  const ignoresEdits = child.whenEdited === 'keep' && !lifecycle.followsWhileSuspended;
  if (!ignoresEdits || record.inherited !== wanted.record.inherited) revision.syncOwnMetadata();
  const patch = revision.keepInStep().finish();
  if (!subject.suspended) patch.set(pathOf(lifecycle.field), false);
  if (patch.isEmpty) return undefined;
  const statusFirst = (lifecycle.clearedStatus ?? [])
    .filter((field) => getPath(stored, ['status', field]) !== undefined)
    .flatMap((field) => new GuardedPatch(stored).set(['status', field], undefined).changes);
  return { ...updateOf(child.kind, stored, patch), statusFirst, starts: !subject.suspended };
}
