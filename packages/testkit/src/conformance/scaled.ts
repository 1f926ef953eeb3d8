// Children that are stopped by scaling, such as Deployments, and the edit that rolls through them.
import { equalJson, getPath, isJsonObject, setPath, walkDepthFirst } from '@coxswain/sdk';
import type { ChildKind, KubeObject, Workload } from '@coxswain/sdk';
import { countPathOf, podTemplatesIn } from './declared.ts';
import type { Member, Scene } from './scene.ts';
import type { Subject } from './subject.ts';

const EDITED = 'user.conformance.test/rolled';

export function isAtZero({ kind, object }: Member): boolean {
  const path = countPathOf(kind);
  return path !== undefined && getPath(object, path) === 0;
}

/** Its controller has seen its spec, and it has as many pods as that asks for, all current and ready. */
export function hasSettled(member: Member): boolean {
  const { kind, object } = member;
  if (kind.lifecycle?.type !== 'scale') return true;
  const isObserved =
    kind.lifecycle.isObserved?.(object) ??
    getPath(object, ['status', 'observedGeneration']) === object.metadata.generation;
  return (
    isObserved && (isAtZero(member) ? kind.lifecycle.isIdle(object) : kind.lifecycle.isRolledOut(object))
  );
}

/** The author's edit, or else an annotation on each pod template that the workload declares or holds. */
export function editForRoll({ plugin, edit, queuedTemplates }: Subject, draft: Workload): void {
  if (edit) return edit(draft);
  const declared = queuedTemplates?.(draft) ?? plugin.suspension.podTemplates?.(draft);
  for (const template of declared ? Object.values(declared) : podTemplatesWithin(draft.spec)) {
    if (template) setPath(template, ['metadata', 'annotations', EDITED], 'true');
  }
}

function podTemplatesWithin(spec: object): object[] {
  const found: object[] = [];
  walkDepthFirst<unknown>(spec, (value) => {
    if (Array.isArray(getPath(value, ['spec', 'containers']))) found.push(value as object);
    else if (Array.isArray(value) || isJsonObject(value)) return Object.values(value) as unknown[];
    return [];
  });
  return found;
}

/** The running children of the top workload that can roll. */
export function rollingChildren(scene: Scene): Member[] {
  return scene.children.filter((child) => countPathOf(child.kind) && !isAtZero(child));
}

export function hasOtherTemplates(kind: ChildKind, before: object, after: object | undefined): boolean {
  return !equalJson(
    podTemplatesIn(kind, before as KubeObject),
    after && podTemplatesIn(kind, after as KubeObject),
  );
}
