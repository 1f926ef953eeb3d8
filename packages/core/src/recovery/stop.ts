// The first half of a recovery. The second is the ordinary plan, which finds the children missing or stopped.
import type { ChildKind, KubeObject, Observed } from '@coxswain/sdk';
import { countOf, isObserved, isTerminating, scaleLifecycleOf } from '../plan/child-state.ts';
import { deletionOf, type StopWrite } from '../plan/writes.ts';
import { hasEnded } from './pod-facts.ts';
import type { Scene } from './scene.ts';
import { hasSucceeded, isBare, isFailing, type Unit } from './units.ts';

const BECAUSE_RECOVERING = 'the workload is being recovered';

/**
 * A child that has succeeded is kept. But a bare Pod may be a rank that left early, without which its gang cannot
 * form again. It was a step only if the plugin says so, or if another child was made after it had ended.
 */
export function unitsToStop(units: readonly Unit[], runsFirst: (unit: Unit) => boolean): Unit[] {
  const lastMadeAt = units.reduce(
    (last, { object }) => Math.max(last, Date.parse(object.metadata.creationTimestamp)),
    0,
  );
  const wasStep = (unit: Unit): boolean =>
    runsFirst(unit) ||
    unit.pods.every(({ createdAt, endedAt = Infinity }) => createdAt < lastMadeAt && endedAt <= lastMadeAt);
  return units.filter((unit) => {
    if (unit.isGone) return false;
    if (isTerminating(unit.object) || !hasSucceeded(unit)) return true;
    return isBare(unit.kind) && !wasStep(unit);
  });
}

/** Anything else has to go, in the foreground, so that its going proves that of its pods. */
export function hasStopped({ kind, object, pods }: Unit): boolean {
  const lifecycle = scaleLifecycleOf(kind);
  if (!lifecycle || countOf(kind, object) !== 0 || !isObserved(kind, object)) return false;
  return lifecycle.isIdle(object) && pods.every((pod) => pod.isGone === true || hasEnded(pod));
}

/** A failed child cannot be resumed, and one that goes on would keep its count of failed pods. So they are deleted. */
export function stopsOf({ input }: Scene, units: readonly Unit[]): StopWrite[] {
  return units.flatMap(({ kind, object }): StopWrite[] => {
    if (isTerminating(object)) return [];
    if (scaleLifecycleOf(kind)) {
      const steps = input.parent.queueing.lifecycleOf(kind).stop(kind, object, BECAUSE_RECOVERING, input);
      return steps.filter((step) => 'action' in step);
    }
    const deletion = deletionOf(kind, object, BECAUSE_RECOVERING);
    return [isBare(kind) ? deletion : { ...deletion, propagation: 'Foreground' }];
  });
}

/** During a recovery a plugin sees no child that has failed or is going, so that it draws no outcome from them. */
export function withoutCasualties(observed: Observed, units: readonly Unit[]): Observed {
  const hidden = new Set<KubeObject>(
    units.filter((unit) => isTerminating(unit.object) || isFailing(unit)).map(({ object }) => object),
  );
  return {
    ...observed,
    children: <C extends KubeObject>(kind: ChildKind<C>) =>
      observed.children(kind).filter((child) => !hidden.has(child)),
    child<C extends KubeObject>(kind: ChildKind<C>, name: string) {
      const child = observed.child(kind, name);
      return child && !hidden.has(child) ? child : undefined;
    },
  };
}
