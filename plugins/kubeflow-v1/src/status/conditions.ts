import { appendCondition, findCondition, isConditionTrue } from '@coxswain/sdk';
import type { JobCondition } from '../schema/status.ts';

/** Each is also the end of a reason, such as `TFJobResumed`. */
export type Step = 'Created' | 'Running' | 'Restarting' | 'Suspended' | 'Resumed' | 'Succeeded' | 'Failed';

export function hasEnded(conditions: readonly JobCondition[] | undefined): boolean {
  return isConditionTrue(conditions, 'Succeeded') || isConditionTrue(conditions, 'Failed');
}

/** The conditions of a job of this kind after these steps, each with its message. */
export function afterSteps(
  stored: readonly JobCondition[],
  kind: string,
  steps: readonly [Step, string][],
  now: string,
): JobCondition[] {
  let conditions = [...stored];
  for (const [step, message] of steps) {
    const append = (type: string, status: string): void => {
      conditions = appendCondition(conditions, { type, status, reason: kind + step, message }, now);
    };
    const isUnderWay = isConditionTrue(conditions, 'Running') || findCondition(conditions, 'Restarting');
    if (step !== 'Created' && step !== 'Resumed')
      conditions = conditions.filter(
        ({ type }) => type !== (step === 'Restarting' ? 'Running' : 'Restarting'),
      );
    if (step === 'Suspended' && isUnderWay) append('Running', 'False');
    if (step === 'Succeeded' || step === 'Failed')
      conditions = conditions.map((each) => (each.type === 'Running' ? { ...each, status: 'False' } : each));
    if (step === 'Resumed') append('Suspended', 'False');
    else append(step, 'True');
  }
  // The State column and many scripts read only the type of the last condition, so that must be a true one.
  const state = conditions.findLast(({ status }) => status === 'True');
  return state ? [...conditions.filter((each) => each !== state), state] : conditions;
}
