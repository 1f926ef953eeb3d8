import type { Child, KubeObject, Problem } from '@coxswain/sdk';
import { isWorthRetrying, problemFrom } from '../plugin/problems.ts';
import { planMissingChild, planStoredChild, type ChildStep } from './plan-child.ts';
import type { Parent, PlanInput } from './input.ts';
import { addWait, type Plan, type Wait, type Write } from './writes.ts';

/**
 * Webhooks wait while updates are worked out, so a plan holds only some of the writes, and the next plan takes the rest.
 * Each plan also looks at every child, so more children call for larger plans.
 */
function mostWritesFor(children: readonly Child[]): number {
  return Math.min(Math.max(Math.ceil(children.length / 8), 128), 1000);
}

export function addFailure(plan: Plan, { active }: Parent, error: unknown): void {
  plan.problems.push(problemFrom(error, active.plugin.name));
  plan.retry ||= isWorthRetrying(error);
}

/** Adds a stage for each run of children of one kind, up to the first run that cannot be completed now. */
export function addStages(
  plan: Plan,
  input: PlanInput,
  children: readonly Child[],
  stopping: ReadonlySet<KubeObject>,
): void {
  let room = mostWritesFor(children);
  for (const run of runsOfOneKind(children)) {
    const stage: Write[] = [];
    let isComplete = true;
    try {
      for (const child of run) {
        const step = stepFor(input, child, children, stopping);
        if (!step) continue;
        plan.isResuming = !input.parent.suspended;
        isComplete = addStep(plan, stage, child, step) && isComplete && stage.length < room;
        // Bare Pods would start at once, and hold their nodes for a gang that cannot form.
        if (stage.length >= room || (!isComplete && child.kind.lifecycle?.type === 'recreate')) break;
      }
    } catch (error) {
      addFailure(plan, input.parent, error);
      isComplete = false;
    }
    if (stage.length > 0) plan.stages.push(stage);
    if (!isComplete) return;
    room -= stage.length;
  }
}

function* runsOfOneKind(children: readonly Child[]): Iterable<readonly Child[]> {
  let start = 0;
  for (let end = 1; end <= children.length; end++) {
    if (children[end]?.kind === children[start]?.kind) continue;
    yield children.slice(start, end);
    start = end;
  }
}

function stepFor(
  input: PlanInput,
  child: Child,
  siblings: readonly Child[],
  stopping: ReadonlySet<KubeObject>,
): ChildStep {
  const stored = input.owned.named(child.kind, child.name);
  if (!stored) return planMissingChild(child, input);
  return stopping.has(stored) ? undefined : planStoredChild(child, stored, input, siblings);
}

/** Says whether later kinds may go ahead. They wait for a child that runs nothing, as a pod needs its keys. */
function addStep(plan: Plan, stage: Write[], child: Child, step: Write | Problem | Wait): boolean {
  if ('waitsFor' in step) {
    addWait(plan, step);
  } else if (!('action' in step)) {
    plan.problems.push(step);
    // The child runs on as it is, and only an edit can end that.
    if (step.type === 'blocked') return true;
    plan.retry = true;
    return false;
  } else if (step.action === 'delete') {
    plan.stops.push(step);
  } else {
    stage.push(step);
    return true;
  }
  return child.kind.lifecycle !== undefined;
}
