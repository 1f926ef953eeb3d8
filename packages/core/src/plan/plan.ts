import type { ChildKind, KubeObject, Observed } from '@coxswain/sdk';
import { describeChildren, type Described } from '../plugin/children.ts';
import { isPaused, isStarted, isTerminating, suspendLifecycleOf } from './child-state.ts';
import { findMissedSuspension } from './live-edits/defer.ts';
import type { OwnedChildren } from '../plugin/owned-children.ts';
import { waitForStop, type Surroundings } from './plan-child.ts';
import { stepQueuedChild } from '../queue/through-child.ts';
import { recordOf } from './record.ts';
import { addFailure, addStages } from './stages.ts';
import type { Subject } from './input.ts';
import { deletionOf, emptyPlan, stopOf, type Plan } from './writes.ts';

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
  const stopping = new Set(plan.stops.flatMap((write) => ('object' in write ? [write.object] : [])));
  addRemovals(plan, input, described, stopping);
  // Start-up order is judged on counts of ready pods, which mean nothing until all the old pods have gone.
  plan.waitsFor = findDraining(input);
  plan.isResuming ||= plan.waitsFor !== undefined;
  if (!plan.isResuming) addStages(plan, input, described.children, stopping);
  return plan;
}

/** Deletes the children that are outdated or no longer listed, and adds them to those that are stopping. */
function addRemovals(
  plan: Plan,
  { owned }: PlanInput,
  { children, names }: Described,
  stopping: Set<KubeObject>,
): void {
  const remove = (kind: ChildKind, object: KubeObject | undefined): void => {
    if (!object || isTerminating(object) || stopping.has(object)) return;
    plan.stops.push(deletionOf(kind, object));
    stopping.add(object);
  };
  owned.forEach((kind, object) => {
    if (names.get(kind)?.has(object.metadata.name)) return;
    // Users make a workload the controller of their own Secrets and claims, to have them collected with it.
    if (kind.lifecycle || recordOf(object)) remove(kind, object);
  });
  for (const { kind, name, outdated } of children) {
    if (outdated && kind.lifecycle) remove(kind, owned.named(kind, name));
  }
}

function findDraining({ subject, owned, surroundings }: PlanInput): string | undefined {
  if (subject.suspended || subject.active.plugin.suspension.queuedThroughChild) return undefined;
  let wait: string | undefined;
  owned.forEach((kind, object) => {
    const record = isPaused(kind, object) && !isTerminating(object) ? recordOf(object) : undefined;
    if (record && record.placement !== subject.placement)
      wait ??= waitForStop(subject, kind, object, surroundings);
  });
  return wait;
}
