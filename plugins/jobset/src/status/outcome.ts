import type { Condition } from '@coxswain/sdk';
import type { JobSet } from '../resource.ts';

export function terminalCondition(jobSet: JobSet): Condition | undefined {
  return jobSet.status?.conditions?.find(
    ({ type, status }) => status === 'True' && (type === 'Completed' || type === 'Failed'),
  );
}

export function isFinished(jobSet: JobSet): boolean {
  return terminalCondition(jobSet) !== undefined;
}

export function expiresAt(jobSet: JobSet): Date | undefined {
  const seconds = jobSet.spec.ttlSecondsAfterFinished;
  const finished = terminalCondition(jobSet);
  if (seconds === undefined || !finished) return undefined;
  return new Date(Date.parse(finished.lastTransitionTime) + seconds * 1000);
}
