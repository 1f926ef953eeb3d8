import type { ApiKind, ChildKind, KubeObject, Manifest, Problem } from '@coxswain/sdk';
import type { PatchOperation } from './guarded-patch.ts';

interface Target {
  readonly kind: ApiKind;
  readonly name: string;
  /** Why, for the log. It completes "because …". */
  readonly reason: string;
  /** A Normal Event on the workload, sent once for all the writes of a plan that share it. */
  readonly event?: { readonly reason: string; readonly message: string };
}

interface StoredTarget extends Target {
  readonly object: KubeObject;
}

/** These apply only to the version of the object that was seen. */
interface Changes extends StoredTarget {
  readonly changes: readonly PatchOperation[];
  /** Sent first, to the status subresource. */
  readonly statusChanges?: readonly PatchOperation[];
}

export interface CreateWrite extends Target {
  readonly action: 'create';
  /** Whether it lets pods run. */
  readonly starts: boolean;
  /** Called when the write is sent, so that a plan holds no body. It runs plugin code, and may throw. */
  readonly manifest: () => Manifest;
  /** The same child as it would run, to be shown to the queue's webhooks first. */
  readonly sample?: (() => Manifest) | undefined;
  readonly isDryRun?: boolean;
}

export interface ResumeWrite extends Changes {
  readonly action: 'resume';
  /** Gives `changes`, just before the write is sent. It runs plugin code, and may throw. */
  readonly render?: () => readonly PatchOperation[];
}

export interface UpdateWrite extends Changes {
  readonly action: 'update';
  /** No later stage depends on it. */
  readonly incidental?: boolean;
}

/** A merge patch that names no version, so that no other writer can delay it. */
export interface MergeWrite extends StoredTarget {
  readonly action: 'suspend' | 'label';
  readonly patch: (sentAt: Date) => object;
  readonly subresource?: 'scale';
}

export interface DeleteWrite extends StoredTarget {
  readonly action: 'delete';
  readonly propagation: 'Foreground' | 'Background';
  /** Applies only to the version of the object that was seen. */
  readonly onlyAsSeen?: boolean;
}

/** Gives a pod this condition, and then deletes it. */
export interface EvictWrite extends StoredTarget {
  readonly action: 'evict';
  readonly condition: object;
  /** Also marks it as failed, and does not wait for its node to confirm the deletion. */
  readonly isForced?: boolean;
}

/** No create and no resume. The core's own updates here change only records, or deactivate. */
export type StopWrite = UpdateWrite | MergeWrite | DeleteWrite | EvictWrite;
export type Write = StopWrite | CreateWrite | ResumeWrite;

/** What must happen to a child before it can be written, in words for the workload's owner. */
export interface Wait {
  readonly waitsFor: string;
  /** When time alone ends the wait. */
  readonly requeueAfterMs?: number;
}

export interface StopPlan {
  /** Sent first, and each whatever becomes of the others. */
  stops: StopWrite[];
  problems: Problem[];
  /** A problem may end with no change that we watch. */
  retry: boolean;
  /** Some child is still to be stopped, made or resumed before the workload runs as it should. */
  isResuming: boolean;
  waitsFor?: string;
  requeueAfterMs?: number;
}

export interface Plan extends StopPlan {
  /** Each stage runs in parallel, and only if those before it succeeded. */
  stages: Write[][];
}

export function emptyPlan(): Plan {
  return { stops: [], stages: [], problems: [], retry: false, isResuming: false };
}

/** Puts the writes among `steps` into `writes`, and the problems into the plan. */
export function addSteps<W extends Write>(
  plan: StopPlan,
  writes: W[],
  steps: readonly (W | Problem)[],
): void {
  for (const step of steps) {
    if ('action' in step) {
      writes.push(step);
    } else {
      plan.problems.push(step);
      plan.retry ||= step.type !== 'blocked';
    }
  }
}

export function addWait(plan: StopPlan, { waitsFor, requeueAfterMs }: Wait): void {
  plan.waitsFor ??= waitsFor;
  if (requeueAfterMs !== undefined)
    plan.requeueAfterMs = Math.min(requeueAfterMs, plan.requeueAfterMs ?? Infinity);
}

/** Such a write needs proof that the workload is still as we saw it. */
export function startsPods(write: Write): boolean {
  return write.action === 'resume' || (write.action === 'create' && write.starts);
}

export function targetOf(kind: ApiKind, object: KubeObject, reason: string): StoredTarget {
  return { kind, name: object.metadata.name, object, reason };
}

export function deletionOf(kind: ChildKind, object: KubeObject, reason: string): DeleteWrite {
  return { action: 'delete', ...targetOf(kind, object, reason), propagation: kind.deletion ?? 'Background' };
}

export function updateOf(
  kind: ApiKind,
  object: KubeObject,
  { changes }: { changes: readonly PatchOperation[] },
  reason: string,
): UpdateWrite {
  return { action: 'update', ...targetOf(kind, object, reason), changes };
}
