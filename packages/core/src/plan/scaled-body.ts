// The parts of a child that is stopped by scaling: its count, what is fixed at creation, and what an edit changes.
import { clone, getPath, setPath } from '@coxswain/sdk';
import type { ChildKind, KubeObject, ScaleLifecycle } from '@coxswain/sdk';
import { pathOf } from '../base/field-path.ts';
import { digestOf } from './digest.ts';

const NOT_BODY = ['apiVersion', 'kind', 'metadata', 'status'];

export function declaredScale({ kind, lifecycle }: ChildKind): ScaleLifecycle<KubeObject> {
  if (lifecycle?.type !== 'scale') throw new Error(`${kind} has no count of replicas`);
  return lifecycle;
}

export function editableOf({ field, immutable = [] }: ScaleLifecycle<never>, body: KubeObject): object {
  const editable = clone(body);
  for (const name of [...NOT_BODY, field, ...immutable]) setPath(editable, pathOf(name), undefined);
  return editable;
}

/** Version 2 alone would miss `maxUnavailable: 0`, which it takes for nothing, and version 1 alone `emptyDir: {}`. */
function exactDigestOf(value: unknown): string {
  return digestOf(value, 1).slice(0, 6) + digestOf(value, 2).slice(0, 6);
}

export function editableDigestOf(lifecycle: ScaleLifecycle<never>, body: KubeObject): string {
  return exactDigestOf(editableOf(lifecycle, body));
}

export function immutableDigestOf({ immutable = [] }: ScaleLifecycle<never>, body: KubeObject): string {
  const fixed = {};
  for (const field of immutable) setPath(fixed, pathOf(field), getPath(body, pathOf(field)));
  return digestOf(fixed, 2);
}
