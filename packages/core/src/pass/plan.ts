import type { Child, KubeObject, Observed } from '@coxswain/sdk';
import { describeChildren, type Described } from './described-children.ts';
import { isPaused, isStarted, isTerminating, suspendLifecycleOf } from './lifecycle.ts';
import { findMissedSuspension } from './missed-suspension.ts';
import type { OwnedChildren } from './owned-children.ts';
import {
  hasStopped,
  planMissingChild,
  planStoredChild,
  type ChildStep,
  type Surroundings,
} from './plan-child.ts';
import { isWorkloadError, problemFrom } from './problems.ts';
import { stepQueuedChild } from './queued-child.ts';
import { recordOf } from './record.ts';
import type { Subject } from './subject.ts';
import { deletionOf, emptyPlan, stopOf, type Plan, type Write } from './write.ts';

/** Bounds the memory of one plan and the time spent rendering it. The next plan takes the rest. */
const MAX_RENDERED_WRITES = 500;

export interface PlanInput {
  subject: Subject;
  owned: OwnedChildren;
  observed: Observed;
  surroundings: Surroundings;
}

/** The writes that stop pods. They need no word from the plugin's `children`, so nothing there can block them. */
export function planStops({ subject, owned, observed }: PlanInput): Plan {
  const plan = emptyPlan();
  const { suspended, active } = subject;
  const isQueuedThroughChild = active.plugin.suspension.queuedThroughChild === true;
  owned.forEach((kind, object) => {
    if (isQueuedThroughChild && suspendLifecycleOf(kind)) {
      const { writes, problem } = stepQueuedChild(kind, object, { suspended, reader: observed });
      plan.stops.push(...writes);
      if (problem) plan.problems.push(problem);
    } else if (suspended && isStarted(kind, object)) {
      plan.stops.push(stopOf(kind, object));
    }
  });
  if (suspended || isQueuedThroughChild) return plan;

  const { stops, acknowledgement } = findMissedSuspension(subject, owned);
  return { ...plan, stops, stages: acknowledgement ? [[acknowledgement]] : [], isResuming: stops.length > 0 };
}

/** The writes that bring an unfinished workload's children to what its plugin describes. */
export function planChildren(input: PlanInput): Plan {
  const plan = planStops(input);
  if (plan.stages.length > 0) return plan;
  let described: Described;
  try {
    described = describeChildren(input.subject, input.observed);
  } catch (error) {
    addFailure(plan, input.subject, error);
    return plan;
  }
  const stopped = new Set(plan.stops.map((write) => write.action !== 'create' && write.object));
  input.owned.forEach((kind, object) => {
    if (described.names.get(kind)?.has(object.metadata.name) || isTerminating(object)) return;
    if (!stopped.has(object)) plan.stops.push(deletionOf(kind, object));
  });
  // Start-up order is judged on counts of ready pods, which mean nothing until all the old pods have gone.
  plan.isResuming ||= isDraining(input);
  addStages(plan, input, described.children, { stopped, mayStart: !plan.isResuming });
  return plan;
}

function addStages(
  plan: Plan,
  { subject, owned, surroundings }: PlanInput,
  children: readonly Child[],
  { stopped, mayStart }: { stopped: ReadonlySet<KubeObject | false>; mayStart: boolean },
): void {
  let stage: Write[] = [];
  let isIncomplete = !mayStart;
  let isCancelled = isIncomplete;
  let rendered = 0;
  for (const [index, child] of children.entries()) {
    if (child.kind !== children[index - 1]?.kind) {
      isCancelled = isIncomplete;
      stage = [];
    }
    const stored = owned.named(child.kind, child.name);
    if (stored && stopped.has(stored)) continue;
    if (isCancelled && !(stored && child.outdated)) continue;

    let step: ChildStep;
    try {
      step = stored
        ? planStoredChild(subject, child, stored, surroundings)
        : planMissingChild(subject, child, surroundings);
    } catch (error) {
      addFailure(plan, subject, error);
      isIncomplete = isCancelled = true;
    }
    if (step === undefined) continue;
    plan.isResuming = !subject.suspended;
    if (step === 'waits') continue;
    if (!('action' in step)) {
      plan.problems.push(step);
      plan.retry = isIncomplete = true;
    } else if (step.action === 'delete') {
      plan.stops.push(step);
      // What comes later may need the replacement, as a pod needs its keys.
      isIncomplete ||= !child.kind.lifecycle;
    } else {
      if (stage.push(step) === 1) plan.stages.push(stage);
      if (++rendered === MAX_RENDERED_WRITES) isIncomplete = isCancelled = true;
    }
  }
}

function isDraining({ subject, owned, surroundings }: PlanInput): boolean {
  if (subject.suspended || subject.active.plugin.suspension.queuedThroughChild) return false;
  let draining = false;
  owned.forEach((kind, object) => {
    const lifecycle = suspendLifecycleOf(kind);
    if (!lifecycle || isTerminating(object) || !isPaused(kind, object)) return;
    const record = recordOf(object);
    if (!record || record.placement === subject.placement) return;
    if (!hasStopped(subject, lifecycle, object, surroundings)) draining = true;
  });
  return draining;
}

function addFailure(plan: Plan, { active }: Subject, error: unknown): void {
  plan.problems.push(problemFrom(error, active.plugin.name));
  plan.retry ||= !isWorkloadError(error) || error.retry;
}
