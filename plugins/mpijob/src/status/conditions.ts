import { findCondition } from '@coxswain/sdk';
import type { JobCondition } from '../schema/status.ts';

export interface ConditionUpdate {
  type: 'Created' | 'Suspended' | 'Running' | 'Succeeded' | 'Failed';
  status: 'True' | 'False';
  reason: string;
  message: string;
}

/**
 * Unlike the usual conditions, an MPIJob's read as a history: one that changes its status or reason moves to
 * the end of the list, and one that does not is left exactly as it is.
 */
export function record(conditions: JobCondition[], update: ConditionUpdate, now: string): JobCondition[] {
  const current = findCondition(conditions, update.type);
  const sameStatus = current?.status === update.status;
  if (sameStatus && current.reason === update.reason) return conditions;
  return [
    ...conditions.filter((condition) => condition !== current),
    { ...update, lastUpdateTime: now, lastTransitionTime: sameStatus ? current.lastTransitionTime : now },
  ];
}

/** Changes one condition where it stands, with its times as they are. */
export function amend(
  conditions: JobCondition[],
  type: ConditionUpdate['type'],
  change: Partial<ConditionUpdate>,
): JobCondition[] {
  return conditions.map((condition) => (condition.type === type ? { ...condition, ...change } : condition));
}

export function hasEnded(conditions: readonly JobCondition[] = []): boolean {
  return conditions.some(
    ({ type, status }) => status === 'True' && (type === 'Succeeded' || type === 'Failed'),
  );
}
