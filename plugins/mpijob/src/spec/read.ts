import { getKey } from '@coxswain/sdk';
import type { MPIJob } from '../resource.ts';
import type { ReplicaSpec } from '../schema/spec.ts';

// No webhook guards an MPIJob, so these readers must cope with any spec that the schema lets through.

export type RoleName = 'Launcher' | 'Worker';

export function replicaSpecOf(job: MPIJob, role: RoleName): ReplicaSpec | undefined {
  return getKey(job.spec.mpiReplicaSpecs, role);
}

export function workerCountOf(job: MPIJob): number {
  return Math.max(replicaSpecOf(job, 'Worker')?.replicas ?? 0, 0);
}

export function isManagedElsewhere(job: MPIJob): boolean {
  const manager = job.spec.runPolicy?.managedBy;
  return manager !== undefined && manager !== 'kubeflow.org/mpi-operator';
}
