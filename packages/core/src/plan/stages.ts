import type { Child, KubeObject, Problem } from '@coxswain/sdk';
import { isWorthRetrying, problemFrom } from '../plugin/problems.ts';
import { planMissingChild, planStoredChild, type ChildStep } from './plan-child.ts';
import type { Parent, PlanInput } from './input.ts';
import { addWait, type Plan, type Wait, type Write } from './writes.ts';

/**
 * A plan holds only some of the writes, and the next plan takes the rest. So a failure is acted on in good time, and
 * webhooks do not wait long while bodies are built. Each plan looks at every child, so more children call for larger plans.
 */
class Room {
  #writes: number;
  #renders: number;
  /** Only a resume counts for more, since it is sure to make way for the writes after it. */
  readonly #resumeCost: number;

  constructor(children: number, isAdmitting: boolean) {
    const shareOf = (parts: number): number => Math.min(Math.max(Math.ceil(children / parts), 128), 1000);
    this.#writes = shareOf(2);
    this.#renders = shareOf(8);
    this.#resumeCost = isAdmitting ? 4 : 1;
  }

  get isFull(): boolean {
    return this.#writes <= 0 || this.#renders <= 0;
  }

  take(write: Write): void {
    this.#writes--;
    if (write.action === 'update') this.#renders--;
    else if (write.action === 'resume' && !write.render) this.#renders -= this.#resumeCost;
  }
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
  const room = new Room(children.length, input.snapshot.isAdmitting === true);
  for (const run of runsOfOneKind(children)) {
    const stage: Write[] = [];
    let isComplete = true;
    try {
      for (const child of run) {
        const step = stepFor(input, child, children, stopping);
        if (!step) continue;
        plan.isResuming = !input.parent.suspended;
        if ('action' in step && step.action !== 'delete') room.take(step);
        isComplete = addStep(plan, stage, child, step) && isComplete && !room.isFull;
        // Bare Pods would start at once, and hold their nodes for a gang that cannot form.
        if (room.isFull || (!isComplete && child.kind.lifecycle?.type === 'recreate')) break;
      }
    } catch (error) {
      addFailure(plan, input.parent, error);
      isComplete = false;
    }
    if (stage.length > 0) plan.stages.push(stage);
    if (!isComplete) return;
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
