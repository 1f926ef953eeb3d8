/** One entry of `status.conditions`. Its `status` is `True`, `False` or `Unknown`. */
export interface Condition {
  type: string;
  status: string;
  reason: string;
  message: string;
  lastTransitionTime: string;
}

/** What a condition should say now. `withConditions` works out its transition time. */
export interface ConditionUpdate {
  type: string;
  status: boolean;
  reason: string;
  message: string;
}

/** The condition of this type, whatever its status. */
export function findCondition<C extends { type: string }>(
  conditions: readonly C[] | undefined,
  type: string,
): C | undefined {
  return conditions?.find((condition) => condition.type === type);
}

/** Whether the condition of this type is present and `True`. */
export function isConditionTrue(
  conditions: readonly { type: string; status: string }[] | undefined,
  type: string,
): boolean {
  return findCondition(conditions, type)?.status === 'True';
}

/** A time as Kubernetes stores it: in whole seconds. */
export function timestamp(time: Date): string {
  return `${time.toISOString().slice(0, 19)}Z`;
}

/**
 * The list with each condition updated where it stands, or appended. A transition time moves only with its
 * status. A condition that was never true is not added as false.
 */
export function withConditions(
  conditions: readonly Condition[] | undefined,
  updates: Iterable<ConditionUpdate>,
  now: Date,
): Condition[] {
  const all = [...(conditions ?? [])];
  for (const update of updates) {
    const current = findCondition(all, update.type);
    const status = update.status ? 'True' : 'False';
    const lastTransitionTime = current?.status === status ? current.lastTransitionTime : timestamp(now);
    const next = { ...current, ...update, status, lastTransitionTime };
    if (current) all[all.indexOf(current)] = next;
    else if (update.status) all.push(next);
  }
  return all;
}
