export const HEAD_JOB = 'pathways-head';
export const WORKER_JOB = 'worker';

export const RESOURCE_MANAGER_CONTAINER = 'pathways-rm';
export const PROXY_CONTAINER = 'pathways-proxy';
export const WORKER_CONTAINER = 'pathways-worker';
export const SIDECAR_CONTAINER = 'colocated-python-sidecar';

export const EXCLUSIVE_TOPOLOGY = 'alpha.jobset.sigs.k8s.io/exclusive-topology';

/** The host name of the head pod. JobSet hands it to every pod as the value of a label. */
export function headAddress(jobName: string): string {
  return `${jobName}-${HEAD_JOB}-0-0.${jobName}`;
}
