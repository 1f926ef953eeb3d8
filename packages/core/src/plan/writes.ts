import {
  setPath,
  type ApiKind,
  type ChildKind,
  type KubeObject,
  type Manifest,
  type Problem,
} from '@coxswain/sdk';
import type { GuardedPatch, PatchOperation } from './guarded-patch.ts';
import { pathOf } from './child-state.ts';

interface Target {
  kind: ApiKind;
  name: string;
  /** Lets pods run. Such a write needs proof that the workload is still as we saw it. */
  starts?: boolean;
  /** Nothing later depends on it. */
  incidental?: boolean;
}

export type Write = Target &
  (
    | { action: 'create'; manifest: Manifest }
    | { action: 'delete'; object: KubeObject; propagation: 'Foreground' | 'Background' }
    /** A merge patch that names no version, so that no other writer can delay it. */
    | { action: 'suspend'; object: KubeObject; patch: object }
    /** `statusFirst` goes to the status subresource, in a write of its own. */
    | {
        action: 'update';
        object: KubeObject;
        changes: readonly PatchOperation[];
        statusFirst?: readonly PatchOperation[];
      }
  );

export interface Plan {
  /** Sent first, and each whatever becomes of the others. */
  stops: Write[];
  /** Each stage runs in parallel, and only if those before it succeeded. */
  stages: Write[][];
  problems: Problem[];
  /** A problem may pass with no change that we watch. */
  retry: boolean;
  /** Some child is still to be stopped, made or resumed before the workload runs as it should. */
  isResuming: boolean;
  /** What must happen to a child first, in words for the workload's owner. */
  waitsFor?: string | undefined;
}

export function emptyPlan(): Plan {
  return { stops: [], stages: [], problems: [], retry: false, isResuming: false };
}

export function deletionOf(kind: ChildKind, object: KubeObject): Write {
  return {
    action: 'delete',
    kind,
    name: object.metadata.name,
    object,
    propagation: kind.deletion ?? 'Background',
  };
}

export function stopOf(kind: ChildKind, object: KubeObject, annotations?: Record<string, string>): Write {
  if (kind.lifecycle?.type !== 'suspend') return deletionOf(kind, object);
  const patch = { metadata: { uid: object.metadata.uid, ...(annotations && { annotations }) } };
  setPath(patch, pathOf(kind.lifecycle.field), true);
  return { action: 'suspend', kind, name: object.metadata.name, object, patch };
}

export function updateOf(
  kind: ApiKind,
  object: KubeObject,
  patch: GuardedPatch,
): Write & { action: 'update' } {
  return { action: 'update', kind, name: object.metadata.name, object, changes: patch.changes };
}
