import type { ChildKind, Cleanup, KubeObject, Observed } from '@coxswain/sdk';
import { GuardedPatch } from './guarded-patch.ts';
import { isStarted, isTerminating, pathOf } from './child-state.ts';
import type { OwnedChildren } from '../plugin/owned-children.ts';
import { problemFrom } from '../plugin/problems.ts';
import type { Subject } from './input.ts';
import { deletionOf, emptyPlan, stopOf, updateOf, type Plan, type Write } from './writes.ts';

/** The plan for a finished workload. Nothing in it can create or start anything. */
export function planCleanup(
  { active: { plugin }, workload }: Subject,
  owned: OwnedChildren,
  observed: Observed,
): Plan {
  const plan = emptyPlan();
  try {
    owned.forEach((kind, object) => {
      if (isTerminating(object)) return;
      const mayRun = kind.lifecycle !== undefined && !kind.isFinished?.(object);
      const cleanup = plugin.cleanup?.(workload, object, observed) ?? (mayRun ? 'delete' : 'keep');
      const write = writeFor(cleanup, kind, object);
      if (write) plan.stops.push(write);
    });
  } catch (error) {
    plan.problems.push(problemFrom(error, plugin.name));
  }
  return plan;
}

function writeFor(cleanup: Cleanup, kind: ChildKind, object: KubeObject): Write | undefined {
  if (cleanup === 'keep') return undefined;
  if (cleanup === 'delete') return deletionOf(kind, object);
  if (cleanup === 'stop') return isStarted(kind, object) ? stopOf(kind, object) : undefined;
  const patch = new GuardedPatch(object);
  for (const [field, value] of Object.entries(cleanup.set)) patch.set(pathOf(field), value);
  return patch.isEmpty ? undefined : updateOf(kind, object, patch);
}
