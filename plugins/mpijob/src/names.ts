import type { StringMap } from '@coxswain/sdk';

export const OPERATOR_LABEL = 'training.kubeflow.org/operator-name';
export const OPERATOR_NAME = 'mpi-operator';
export const ROLE_LABEL = 'training.kubeflow.org/job-role';
export const INDEX_LABEL = 'training.kubeflow.org/replica-index';

/** The labels by which the Service and Kueue find all pods of a job. */
export function podSelector(jobName: string): StringMap {
  return { [OPERATOR_LABEL]: OPERATOR_NAME, 'training.kubeflow.org/job-name': jobName };
}

export function launcherName(jobName: string): string {
  return `${jobName}-launcher`;
}

export function workerPrefix(jobName: string): string {
  return `${jobName}-worker-`;
}

export function workerName(jobName: string, index: number): string {
  return workerPrefix(jobName) + String(index);
}

/** The reverse of `workerName`. */
export function workerIndex(jobName: string, podName: string): number | undefined {
  const prefix = workerPrefix(jobName);
  const index = podName.slice(prefix.length);
  return podName.startsWith(prefix) && /^(0|[1-9]\d*)$/.test(index) ? Number(index) : undefined;
}

export function configMapName(jobName: string): string {
  return `${jobName}-config`;
}

export function secretName(jobName: string): string {
  return `${jobName}-ssh`;
}
