import type { ChildKind, Cleanup, KubeObject, Problem } from '@coxswain/sdk';
import { pathOf } from '../base/field-path.ts';
import { problemFrom } from '../plugin/problems.ts';
import { isStarted, isTerminating } from './child-state.ts';
import { GuardedPatch } from './guarded-patch.ts';
import type { PlanInput } from './input.ts';
import { lifecycleOf } from './lifecycles/index.ts';
import { BECAUSE_SUSPENDED } from './plan.ts';
import { addSteps, deletionOf, emptyPlan, updateOf, type StopPlan, type StopWrite } from './writes.ts';

const BECAUSE_FINISHED = 'the workload has finished';

/** The plan for a finished workload. Nothing in it can create or start anything. */
export function planCleanup(input: PlanInput): StopPlan {
  const { active, workload, suspended, queueing, standing } = input.parent;
  const plan: StopPlan = emptyPlan();
  input.owned.forEach((kind, object) => {
    if (isTerminating(object)) return;
    try {
      const mayRun = kind.lifecycle !== undefined && !kind.isFinished?.(object);
      const chosen =
        active.plugin.cleanup?.(workload, object, input.observed) ?? (mayRun ? 'delete' : 'keep');
      // A pod that is kept running would keep the quota for ever.
      const mustStop = standing?.hasPlace && mayRun && chosen !== 'delete' && isStarted(kind, object);
      const cleanup = mustStop ? 'stop' : chosen;
      addSteps(plan, plan.stops, stepsFor(cleanup, kind, object, input));
    } catch (error) {
      if (plan.problems.length === 0) plan.problems.push(problemFrom(error, active.plugin.name));
      plan.retry = true;
      // The plugin may have meant to keep a finished pod for its logs.
      if ((suspended || standing?.hasPlace) && !kind.isFinished?.(object)) {
        const reason = suspended ? BECAUSE_SUSPENDED : BECAUSE_FINISHED;
        addSteps(plan, plan.stops, queueing.lifecycleOf(kind).stop(kind, object, reason, input));
      }
    }
  });
  return plan;
}

function stepsFor(
  cleanup: Cleanup,
  kind: ChildKind,
  object: KubeObject,
  input: PlanInput,
): (StopWrite | Problem)[] {
  if (cleanup === 'keep') return [];
  if (cleanup === 'delete') return [deletionOf(kind, object, BECAUSE_FINISHED)];
  if (cleanup === 'stop') {
    const lifecycle = lifecycleOf(kind);
    const stops = lifecycle.stop(kind, object, BECAUSE_FINISHED, input);
    return [...stops, ...(lifecycle.unblock?.(kind, object, input) ?? [])];
  }
  const patch = new GuardedPatch(object);
  for (const [field, value] of Object.entries(cleanup.set)) patch.set(pathOf(field), value);
  return patch.isEmpty ? [] : [updateOf(kind, object, patch, BECAUSE_FINISHED)];
}
