import { configMaps, jobs, pods, secrets, services } from '@coxswain/sdk';
import type { KubeObject } from '@coxswain/sdk';
import { configMapName, launcherName, podSelector, ROLE_LABEL, secretName, workerIndex } from '../names.ts';
import type { MPIJob } from '../resource.ts';

/** By the names and labels that the MPI Operator gives. A worker of any index counts: the job may have shrunk. */
export function recognizes(job: MPIJob, child: KubeObject): boolean {
  const jobName = job.metadata.name;
  const { name, labels } = child.metadata;
  const isOfApp = labels?.app === jobName;
  switch (child.kind) {
    case pods.kind:
      return (
        workerIndex(jobName, name) !== undefined &&
        labels?.[ROLE_LABEL] === 'worker' &&
        Object.entries(podSelector(jobName)).every(([key, value]) => labels[key] === value)
      );
    case jobs.kind:
      return isOfApp && name === launcherName(jobName);
    case services.kind:
      return isOfApp && name === jobName;
    case configMaps.kind:
      return isOfApp && name === configMapName(jobName);
    case secrets.kind:
      return isOfApp && name === secretName(jobName);
    case 'PodGroup':
      return name === jobName;
    default:
      return false;
  }
}
