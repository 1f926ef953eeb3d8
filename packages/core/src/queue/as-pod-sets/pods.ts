// What the children say of the workload's pods.
import { getKey, type ChildKind, type KubeObject } from '@coxswain/sdk';
import { holdsPods, podsIn } from '@coxswain/sdk/internal';
import { isPaused, isStarted, isTerminating } from '../../plan/child-state.ts';
import type { PlanInput } from '../../plan/input.ts';
import type { UpdateWrite, Wait } from '../../plan/writes.ts';
import { describeChildren } from '../../plugin/children.ts';
import { admissionMarks, POD_SET_LABEL } from '../kueue.ts';

/** After its grace period and this, a child's pods are taken to have ended. One dead node must not hold up a queue. */
const TERMINATION_PATIENCE_MS = 60_000;

type Found = [kind: ChildKind, object: KubeObject];

function unfinished({ owned }: PlanInput): Found[] {
  const found: Found[] = [];
  owned.forEach((kind, object) => {
    if (kind.lifecycle && holdsPods(kind) && !kind.isFinished?.(object)) found.push([kind, object]);
  });
  return found;
}

/** Whether any child runs, and if so whether one of them was started by an admission. */
export function howStarted(input: PlanInput): 'admitted' | 'unqueued' | undefined {
  const started = unfinished(input).filter((child) => isStarted(...child));
  if (started.length === 0) return undefined;
  const isPlaced = (child: Found): boolean =>
    podsIn(...child).some(({ pod }) => admissionMarks.isAdmitted(pod));
  return started.some(isPlaced) ? 'admitted' : 'unqueued';
}

/** What must happen before no pod is active. */
export function awaitNoPods(input: PlanInput): Wait | UpdateWrite | undefined {
  for (const [kind, object] of unfinished(input)) {
    const { name, deletionTimestamp } = object.metadata;
    const waitsFor = `${kind.kind} ${name} has not stopped, so the workload's quota is kept.`;
    if (isStarted(kind, object)) return { waitsFor };
    const requeueAfterMs =
      Date.parse(deletionTimestamp ?? '') + TERMINATION_PATIENCE_MS - input.snapshot.now.getTime();
    if (requeueAfterMs > 0) return { waitsFor, requeueAfterMs };
    if (isTerminating(object)) continue;
    const step = input.parent.queueing.lifecycleOf(kind).drain?.(kind, object, input);
    if (step) return step;
    // A child that was at zero already has no stop to confirm, but may still be losing its pods.
    if (!isPaused(kind, object) && kind.countPods?.(object).active) return { waitsFor };
  }
  return undefined;
}

/** A child that is held waits for others, perhaps for hours, and Kueue would evict the workload for that. */
export function arePodsReady({ parent, observed, owned }: PlanInput): boolean {
  return describeChildren(parent, observed).children.every(({ kind, name, held }) => {
    if (held || !holdsPods(kind)) return true;
    const stored = owned.named(kind, name);
    return stored !== undefined && !isTerminating(stored) && (kind.countPods?.(stored).isReady ?? true);
  });
}

/** The most pods of a set that may be active. */
export function activePodsIn(podSet: string, input: PlanInput): number {
  let active = 0;
  for (const [kind, object] of unfinished(input)) {
    const pods = podsIn(kind, object);
    if (!pods.some(({ pod }) => getKey(pod.metadata?.labels, POD_SET_LABEL) === podSet)) continue;
    active += kind.countPods?.(object).active ?? Infinity;
  }
  return active;
}
