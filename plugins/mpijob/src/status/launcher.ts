import { controllerUidOf, defineLookup, jobs, pods } from '@coxswain/sdk';
import type { Job, Observed, Pod } from '@coxswain/sdk';
import { launcherName, OPERATOR_LABEL, OPERATOR_NAME, ROLE_LABEL } from '../names.ts';

/** These pods belong to the launcher Job, so they are not among the MPIJob's children. */
export const launcherPods = defineLookup<Pod>({
  kind: pods,
  labelSelector: `${OPERATOR_LABEL}=${OPERATOR_NAME},${ROLE_LABEL}=launcher`,
  groupBy: controllerUidOf,
  trim: ({ metadata: { creationTimestamp }, status }) => ({
    metadata: { creationTimestamp },
    status: { phase: status?.phase, reason: status?.reason, message: status?.message },
  }),
});

export interface Launcher {
  job: Job;
  pods: readonly Pod[];
  finished: boolean;
}

export function observedLauncher(jobName: string, observed: Observed): Launcher | undefined {
  const job = observed.child(jobs, launcherName(jobName));
  if (!job) return undefined;
  return {
    job,
    pods: observed.list(launcherPods, job.metadata.uid),
    finished: jobs.isFinished?.(job) ?? false,
  };
}
