/** One entry of `status.conditions`. Its `status` is `True`, `False` or `Unknown`. */
export interface Condition {
  type: string;
  status: string;
  reason: string;
  message: string;
  lastTransitionTime: string;
  /** The `metadata.generation` that the condition was derived from. */
  observedGeneration?: number;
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

/**
 * The list with one condition updated where it stands, or appended, whatever its status, as apimachinery's
 * `SetStatusCondition` does. The transition time moves only with the status.
 */
export function setCondition(
  conditions: readonly Condition[] | undefined,
  condition: {
    type: string;
    status: boolean | 'True' | 'False' | 'Unknown';
    reason: string;
    message: string;
    /** The workload's `metadata.generation`. Left out, it removes the one that is stored. */
    observedGeneration?: number | undefined;
  },
  now: Date,
): Condition[] {
  const { type, reason, message, observedGeneration } = condition;
  const status =
    typeof condition.status === 'string' ? condition.status : condition.status ? 'True' : 'False';
  const current = findCondition(conditions, type);
  const since = current?.status === status ? current.lastTransitionTime : undefined;
  const next: Condition = {
    ...current,
    type,
    status,
    reason,
    message,
    lastTransitionTime: since ?? timestamp(now),
    observedGeneration,
  };
  if (observedGeneration === undefined) delete next.observedGeneration;
  const all = conditions ?? [];
  return current ? all.map((other) => (other === current ? next : other)) : [...all, next];
}

/**
 * For conditions that read as a history, as those of Kubeflow's jobs do. One that changes its status or reason moves
 * to the end of the list, with `time` as its update time. One that does not is left exactly as it is.
 */
export function appendCondition<
  C extends {
    type: string;
    status: string;
    reason?: string;
    lastUpdateTime?: string;
    lastTransitionTime?: string;
  },
>(conditions: readonly C[], update: NoInfer<C>, time: string): C[] {
  const current = findCondition(conditions, update.type);
  const isSameStatus = current?.status === update.status;
  if (isSameStatus && current.reason === update.reason) return [...conditions];
  return [
    ...conditions.filter((condition) => condition !== current),
    { ...update, lastUpdateTime: time, lastTransitionTime: isSameStatus ? current.lastTransitionTime : time },
  ];
}
