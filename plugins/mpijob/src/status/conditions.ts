import type { JobCondition } from '../schema/status.ts';

export interface ConditionUpdate {
  type: 'Created' | 'Suspended' | 'Running' | 'Succeeded' | 'Failed';
  status: 'True' | 'False';
  reason: string;
  message: string;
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
