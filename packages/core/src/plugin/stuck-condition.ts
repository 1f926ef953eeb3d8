// The one condition that the core writes. Plugin code never sees it, since some treat every condition as their own.
import { findCondition, getPath, timestamp } from '@coxswain/sdk';
import type { Condition, KubeObject, Resource, Workload } from '@coxswain/sdk';
import { KUBERNETES_TYPE } from '@coxswain/sdk/internal';

const STUCK = 'Stuck';
const FIELDS = ['type', 'status', 'reason', 'message', 'lastTransitionTime'];

export interface Notice {
  readonly reason: string;
  readonly message: string;
}

function conditionsOf(object: KubeObject): Condition[] {
  const conditions = getPath(object, ['status', 'conditions']);
  return Array.isArray(conditions) ? (conditions as Condition[]) : [];
}

/** Whether the schema takes a condition of any type, as the sdk makes them. */
export function hasRoomForConditions({ status }: Resource): boolean {
  const item = getPath(status, ['properties', 'conditions', 'items']);
  if (getPath(item, [KUBERNETES_TYPE]) === 'Condition') return true;
  const required = (getPath(item, ['required']) ?? []) as string[];
  return (
    FIELDS.every((field) => getPath(item, ['properties', field]) !== undefined) &&
    ['type', 'reason'].every((field) => getPath(item, ['properties', field, 'enum']) === undefined) &&
    required.every((field) => FIELDS.includes(field))
  );
}

/** For a workload, and for a child that is one. */
export function stuckConditionOf(object: KubeObject): Condition | undefined {
  const condition = findCondition(conditionsOf(object), STUCK);
  return condition?.status === 'True' ? condition : undefined;
}

export function withoutStuck(workload: Workload): Workload {
  const conditions = conditionsOf(workload);
  if (!findCondition(conditions, STUCK)) return workload;
  const others = conditions.filter(({ type }) => type !== STUCK);
  const { conditions: _all, ...rest } = workload.status as { conditions: unknown };
  return { ...workload, status: others.length > 0 ? { ...rest, conditions: others } : rest };
}

/** `next`, which lacks the condition, with it saying `notice`. It stands first, since tools show the last as the state. */
export function withStuck(stored: Workload, next: Workload, notice: Notice | undefined, now: Date): Workload {
  const earlier = findCondition(conditionsOf(stored), STUCK);
  // A schema may refuse an empty status.
  const isLastWord = earlier !== undefined && Object.keys(next.status ?? {}).length === 0;
  if (!notice && !isLastWord) return next;
  const status = notice ? 'True' : 'False';
  const condition = {
    type: STUCK,
    status,
    reason: notice?.reason ?? 'Proceeding',
    message: notice?.message ?? '',
    lastTransitionTime: earlier?.status === status ? earlier.lastTransitionTime : timestamp(now),
  };
  return { ...next, status: { ...next.status, conditions: [condition, ...conditionsOf(next)] } };
}
