import {
  clone,
  equalJson,
  getKey,
  isConditionTrue,
  isJsonObject,
  setKey,
  type Condition,
  type Plugin,
  type Workload,
} from '@coxswain/sdk';
import { GuardedPatch } from '../plan/guarded-patch.ts';

const OUTCOMES = ['Complete', 'Completed', 'Succeeded', 'Failed'];

type Status = Record<string, unknown> & { conditions?: Condition[] };

function statusOf(workload: Workload): Status {
  return (workload.status ?? {}) as Status;
}

export function isFinished(plugin: Plugin, workload: Workload): boolean {
  if (plugin.isFinished) return plugin.isFinished(workload);
  return OUTCOMES.some((type) => isConditionTrue(statusOf(workload).conditions, type));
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

export function statusPatch(stored: Workload, next: Workload): GuardedPatch {
  const patch = new GuardedPatch(stored);
  const status = statusOf(next);
  for (const field of new Set([...Object.keys(statusOf(stored)), ...Object.keys(status)])) {
    patch.set(['status', field], getKey(status, field));
  }
  return patch;
}
