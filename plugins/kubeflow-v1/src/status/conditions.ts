import { appendCondition, findCondition, isConditionTrue } from '@coxswain/sdk';
import type { Job } from '../framework.ts';
import type { JobCondition } from '../schema/status.ts';

/** Each is also the end of a reason, such as `TFJobResumed`. */
type StepName = 'Created' | 'Running' | 'Restarting' | 'Suspended' | 'Resumed' | 'Succeeded' | 'Failed';
export type Step = [name: StepName, message: string];

export function hasEnded(conditions: readonly JobCondition[] | undefined): boolean {
  return isConditionTrue(conditions, 'Succeeded') || isConditionTrue(conditions, 'Failed');
}

export function conditionsAfter(
  { framework, status }: Job,
  steps: readonly Step[],
  now: string,
): JobCondition[] {
  let conditions = status.conditions ?? [];
  for (const [step, message] of steps) {
    const reason = framework.resource.kind + step;
    const append = (type: string, status: string): void => {
      conditions = appendCondition(conditions, { type, status, reason, message }, now);
    };
    const isUnderWay = isConditionTrue(conditions, 'Running') || findCondition(conditions, 'Restarting');
    const removed = step === 'Restarting' ? 'Running' : 'Restarting';
    if (step !== 'Created') conditions = conditions.filter(({ type }) => type !== removed);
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
