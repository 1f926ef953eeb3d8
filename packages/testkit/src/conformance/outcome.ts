import { getPath, type Condition, type KubeObject, type Plugin, type Workload } from '@coxswain/sdk';

export const SUCCESSES = ['Complete', 'Completed', 'Succeeded'];
const OUTCOMES = [...SUCCESSES, 'Failed'];

export function conditionsOf(workload: KubeObject): Condition[] {
  return (getPath(workload, ['status', 'conditions']) ?? []) as Condition[];
}

/** How a workload ended, in words, or `undefined` if it has not. */
export function outcomeOf(plugin: Plugin, workload: Workload): string | undefined {
  const outcomes = conditionsOf(workload)
    .filter(({ type, status }) => OUTCOMES.includes(type) && status === 'True')
    .map(({ type, reason }) => `${type} (${reason})`);
  const isFinished = plugin.isFinished?.(workload) ?? outcomes.length > 0;
  return isFinished ? outcomes.join(' and ') || 'finished' : undefined;
}
