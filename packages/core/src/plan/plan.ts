import type { ChildKind, KubeObject } from '@coxswain/sdk';
import { describeChildren, type Described } from '../plugin/children.ts';
import { isKnownToBeFinished } from '../plugin/status.ts';
import { isStarted, isTerminating } from './child-state.ts';
import type { PlanInput } from './input.ts';
import { recordOf } from './record.ts';
import { addFailure, addStages } from './stages.ts';
import {
  addSteps,
  addWait,
  deletionOf,
  emptyPlan,
  startsPods,
  type Plan,
  type StopPlan,
  type Write,
} from './writes.ts';

export const BECAUSE_SUSPENDED = 'the workload is suspended';
const SCALED_DOWN = {
  reason: 'ChildrenRemoved',
  message: 'Some pods are ended, because the workload no longer asks for them.',
};

/** The writes that stop pods. They need no word from the plugin's `children`, so nothing there can block them. */
export function planStops(input: PlanInput): StopPlan {
  const { stops, problems, retry } = planWithoutDescription(input);
  if (!isKnownToBeFinished(input.parent.active.plugin, input.parent.workload))
    return { stops, problems, retry, isResuming: true };
  // An outcome can be stored although its write seemed to fail. The plugin's `cleanup` then says what is kept.
  const { suspended, standing } = input.parent;
  const due = suspended || standing?.hasPlace ? stops : [];
  const running = due.filter(({ kind, object }) => !(kind as ChildKind).isFinished?.(object));
  return { stops: running, problems, retry, isResuming: true };
}

/** The writes that bring an unfinished workload's children to what its plugin describes. */
export function planChildren(input: PlanInput): Plan {
  const plan = planWithoutDescription(input);
  // These writes change records, so the rest is planned from their replies.
  if (plan.stages.length > 0) return plan;
  const { doubt, startEvent: event } = input.parent.standing ?? {};
  if (doubt) return { ...plan, problems: [...plan.problems, doubt], retry: true, isResuming: true };
  let described: Described;
  try {
    described = describeChildren(input.parent, input.observed);
  } catch (error) {
    addFailure(plan, input.parent, error);
    return plan;
  }
  const stopping = new Set(plan.stops.map(({ object }) => object));
  addRemovals(plan, input, described, stopping);
  if (!input.parent.suspended) addDraining(plan, input, stopping);
  if (!plan.isResuming) addStages(plan, input, described.children, stopping);
  if (event)
    plan.stages = plan.stages.map((stage) =>
      stage.map((write) => (startsPods(write) ? { ...write, event } : write)),
    );
  return plan;
}

function planWithoutDescription(input: PlanInput): Plan {
  const { suspended, queueing, standing } = input.parent;
  const reason = standing?.holdsBecause ?? BECAUSE_SUSPENDED;
  const plan = emptyPlan();
  const stage: Write[] = [];
  input.owned.forEach((kind, object) => {
    const lifecycle = queueing.lifecycleOf(kind);
    if (suspended) addSteps(plan, plan.stops, lifecycle.stop(kind, object, reason, input));
    else if (lifecycle.undoStop) addSteps(plan, stage, lifecycle.undoStop(kind, object, input));
    if (lifecycle.unblock) addSteps(plan, plan.stops, lifecycle.unblock(kind, object, input));
  });
  if (reason !== BECAUSE_SUSPENDED) {
    const event = {
      reason: 'Stopped',
      message: `Its pods are stopped, because ${reason.replace(/\.$/, '')}.`,
    };
    plan.stops = plan.stops.map((stop) => ({ event, ...stop }));
  }
  const { stops: pauses = [], resumes = [] } = queueing.pause?.(input) ?? {};
  addSteps(plan, plan.stops, pauses);
  addSteps(plan, stage, resumes);
  if (!suspended) {
    const { stops, acknowledgement } = queueing.liveEdits.plan(input);
    plan.stops = stops.concat(plan.stops);
    if (acknowledgement) stage.push(acknowledgement);
    plan.isResuming = stops.length + stage.length > 0;
  }
  if (stage.length > 0) plan.stages.push(stage);
  return plan;
}

/** Deletes the children that are outdated or no longer listed, and adds them to those that are stopping. */
function addRemovals(
  plan: Plan,
  { owned }: PlanInput,
  { children, names }: Described,
  stopping: Set<KubeObject>,
): void {
  const remove = (
    kind: ChildKind,
    object: KubeObject | undefined,
    reason: string,
    event?: Write['event'],
  ): void => {
    if (!object || isTerminating(object) || stopping.has(object)) return;
    plan.stops.push({ ...deletionOf(kind, object, reason), ...(event && { event }) });
    stopping.add(object);
  };
  owned.forEach((kind, object) => {
    if (names.get(kind)?.has(object.metadata.name)) return;
    // The first release labelled users' own Secrets and claims too, so those need a record as proof.
    if (!kind.lifecycle && !recordOf(object)) return;
    const endsPods = isStarted(kind, object) && !kind.isFinished?.(object);
    remove(kind, object, 'the plugin no longer lists it', endsPods ? SCALED_DOWN : undefined);
  });
  // A plugin that restarts its children announces that itself.
  for (const { kind, name, outdated, outdatedEvent } of children) {
    if (outdated && kind.lifecycle)
      remove(kind, owned.named(kind, name), 'the plugin says it is outdated', outdatedEvent);
  }
}

/** Start-up order depends on counts of ready pods, which mean nothing until all the old pods have gone. */
function addDraining(plan: Plan, input: PlanInput, stopping: ReadonlySet<KubeObject>): void {
  input.owned.forEach((kind, object) => {
    const step = input.parent.queueing.lifecycleOf(kind).drain?.(kind, object, input);
    if (!step) return;
    plan.isResuming = true;
    if ('waitsFor' in step) addWait(plan, step);
    else if (!stopping.has(object)) plan.stops.push(step);
  });
}
