import {
  clone,
  equalJson,
  getKey,
  isConditionTrue,
  isJsonObject,
  setKey,
  type Condition,
  type Observed,
  type Plugin,
  type Workload,
} from '@coxswain/sdk';

const SUCCESSES = ['Complete', 'Completed', 'Succeeded'];
const OUTCOMES = [...SUCCESSES, 'Failed'];

type Status = Record<string, unknown> & { conditions?: Condition[] };

export function statusOf(workload: Workload): Status {
  return (workload.status ?? {}) as Status;
}

export function isFinished(plugin: Plugin, workload: Workload): boolean {
  if (plugin.isFinished) return plugin.isFinished(workload);
  return OUTCOMES.some((type) => isConditionTrue(statusOf(workload).conditions, type));
}

export type Outcome = 'Succeeded' | 'Failed';

/** `hasFailedChild` decides for a kind whose conditions do not. */
export function outcomeOf(
  plugin: Plugin,
  workload: Workload,
  hasFailedChild: () => boolean,
): Outcome | undefined {
  if (!isFinished(plugin, workload)) return undefined;
  const { conditions } = statusOf(workload);
  if (isConditionTrue(conditions, 'Failed')) return 'Failed';
  if (SUCCESSES.some((type) => isConditionTrue(conditions, type))) return 'Succeeded';
  return hasFailedChild() ? 'Failed' : 'Succeeded';
}

/** The workload with the fields that a plugin gave laid over its status. Others' fields stay. */
export function withStatus(workload: Workload, fields: unknown): Workload {
  if (!isJsonObject(fields)) throw new Error('the status that it returned is not an object');
  const status = { ...statusOf(workload) };
  for (const [field, value] of Object.entries(fields)) {
    const isNothing =
      value === undefined || (Array.isArray(value) && value.length === 0 && !getKey(status, field));
    if (isNothing) Reflect.deleteProperty(status, field);
    else if (!equalJson(getKey(status, field), value)) setKey(status, field, clone(value));
  }
  return { ...workload, status };
}

/** `next`, held to the outcome that `stored` already has, whatever the plugin now says. */
export function keepingOutcome(plugin: Plugin, stored: Workload, next: Workload): Workload {
  if (!isFinished(plugin, stored)) return next;
  const isOutcome = ({ type, status }: Condition): boolean => OUTCOMES.includes(type) && status === 'True';
  const [before = [], after = []] = [statusOf(stored).conditions, statusOf(next).conditions];
  const keepsConditions = equalJson(before.filter(isOutcome), after.filter(isOutcome));
  const pinned = keepsConditions ? next : withStatus(next, { conditions: statusOf(stored).conditions });
  return isFinished(plugin, pinned) ? pinned : stored;
}

/** The workload with the status that its plugin gives now. */
export function withCurrentStatus(plugin: Plugin, workload: Workload, observed: Observed): Workload {
  const fields = plugin.status(workload, observed);
  // Not in `withDecision`: the first release ran the children of such a plugin, and a throw there would start none.
  if (fields instanceof Promise)
    throw new Error('it returned a promise for its status; declare I/O as a probe');
  return keepingOutcome(plugin, workload, withStatus(workload, fields));
}

/** The workload with what must be stored before anything acts on it: a decision or an outcome, if there is one. */
export function withDecision(plugin: Plugin, workload: Workload, observed: Observed): Workload | undefined {
  if (isFinished(plugin, workload)) return undefined;
  const decision = plugin.decide?.(workload, observed);
  const decided = decision ? withStatus(workload, decision) : workload;
  const next = withStatus(decided, plugin.status(decided, observed));
  return decision || isFinished(plugin, next) ? next : undefined;
}

/** Whether the next reconcile, which begins with no problems, will store a decision that changes the status. */
export function hasNewDecision(plugin: Plugin, workload: Workload, observed: Observed): boolean {
  const decision = plugin.decide?.(workload, { ...observed, problems: [] });
  return decision ? !equalJson(statusOf(withStatus(workload, decision)), statusOf(workload)) : false;
}

/** False if the plugin throws. The full plan reports that fault. */
export function isKnownToBeFinished(plugin: Plugin, workload: Workload): boolean {
  try {
    return isFinished(plugin, workload);
  } catch {
    return false;
  }
}
