// While Kueue is down, the API server refuses every edit of a Job or a StatefulSet, and so the usual stop.
import { findCondition, type Problem } from '@coxswain/sdk';
import { isStarted, scaleLifecycleOf } from '../../plan/child-state.ts';
import type { PlanInput } from '../../plan/input.ts';
import { deletionOf, emptyPlan, targetOf, type StopPlan } from '../../plan/writes.ts';
import { has, type KeptWorkload } from './workload.ts';

/** A deleted Job starts from nothing, so Kueue is given the time to restart. */
const WEBHOOK_PATIENCE_MS = 20_000;
const REASON = 'it was evicted, and a webhook that is down keeps it from being suspended';
const EVENT = { reason: 'StopForced', message: `Children are deleted or scaled to zero, because ${REASON}.` };

/** Stops the children that `problems` name, by requests that Kueue's webhooks do not match. */
export function forcedStopsOf(
  { owned, snapshot }: PlanInput,
  stored: KeptWorkload | undefined,
  problems: readonly Problem[],
): StopPlan {
  const plan = emptyPlan();
  const refused = new Set(
    problems.flatMap(({ child, message }) =>
      child?.action === 'update' && message.includes('failed calling webhook')
        ? `${child.kind}/${child.name}`
        : [],
    ),
  );
  if (refused.size === 0 || !stored || !has(stored, 'Evicted')) return plan;
  const evictedAt = Date.parse(findCondition(stored.status?.conditions, 'Evicted')?.lastTransitionTime ?? '');
  const requeueAfterMs = evictedAt + WEBHOOK_PATIENCE_MS - snapshot.now.getTime();
  if (requeueAfterMs > 0) return { ...plan, requeueAfterMs };

  owned.forEach((kind, object) => {
    if (!refused.has(`${kind.kind}/${object.metadata.name}`) || !isStarted(kind, object)) return;
    const scaled = scaleLifecycleOf(kind);
    if (!scaled) plan.stops.push({ ...deletionOf(kind, object, REASON), event: EVENT });
    // Without the other fields of its stop, scaling would delete its claims.
    if (!scaled || Object.keys(scaled.stopsWith?.(object) ?? {}).length > 0) return;
    const patch = (): object => ({ metadata: { uid: object.metadata.uid }, spec: { replicas: 0 } });
    plan.stops.push({
      action: 'suspend',
      ...targetOf(kind, object, REASON),
      patch,
      subresource: 'scale',
      event: EVENT,
    });
  });
  return plan;
}
