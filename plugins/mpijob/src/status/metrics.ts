import type { Effect, MetricDeclaration } from '@coxswain/sdk';
import { launcherName } from '../names.ts';
import type { MPIJob } from '../resource.ts';

const CREATED = 'mpi_operator_jobs_created_total';
const SUCCEEDED = 'mpi_operator_jobs_successful_total';
const FAILED = 'mpi_operator_jobs_failed_total';
const INFO = 'mpi_operator_job_info';

export const metrics: Record<string, MetricDeclaration> = {
  [CREATED]: { type: 'counter', help: 'MPIJobs that were accepted.' },
  [SUCCEEDED]: { type: 'counter', help: 'MPIJobs that succeeded.' },
  [FAILED]: { type: 'counter', help: 'MPIJobs that failed.' },
  [INFO]: {
    type: 'gauge',
    help: '1 for each MPIJob that got a launcher.',
    labels: ['launcher', 'namespace'],
  },
  mpi_operator_is_leader: { type: 'leader', help: '1 on the replica that runs MPIJobs.' },
};

/** The counter that rises when a condition of each type turns true. */
export const counterByCondition: Record<string, string> = {
  Created: CREATED,
  Succeeded: SUCCEEDED,
  Failed: FAILED,
};

export function gauges({ metadata, status }: MPIJob): Effect[] {
  if (!status?.replicaStatuses?.Launcher) return [];
  const labels = { launcher: launcherName(metadata.name), namespace: metadata.namespace };
  return [{ type: 'gauge', metric: INFO, labels, value: 1 }];
}
