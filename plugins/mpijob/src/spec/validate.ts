import { dns1035LabelFault } from '@coxswain/sdk';
import { workerName } from '../names.ts';
import type { MPIJob } from '../resource.ts';
import type { ReplicaSpec } from '../schema/spec.ts';
import { replicaSpecOf, workerCountOf } from './read.ts';
import type { RoleName } from './read.ts';

/** A field, and what is wrong with it if anything is. */
type Check = [field: string, fault: string | undefined];

/** Everything that keeps a job from running, each as `field: cause`. */
export function faultsOf(job: MPIJob): string[] {
  const policy = job.spec.runPolicy ?? {};
  const checks: Check[] = [
    ['spec.slotsPerWorker', negative(job.spec.slotsPerWorker)],
    ...launcherChecks(replicaSpecOf(job, 'Launcher')),
    ...workerChecks(replicaSpecOf(job, 'Worker')),
    ['spec.runPolicy.cleanPodPolicy', notAmong(policy.cleanPodPolicy, ['None', 'Running', 'All'])],
    ['spec.runPolicy.backoffLimit', negative(policy.backoffLimit)],
    ['spec.runPolicy.activeDeadlineSeconds', negative(policy.activeDeadlineSeconds)],
    ['spec.runPolicy.ttlSecondsAfterFinished', negative(policy.ttlSecondsAfterFinished)],
    ['spec.runPolicy.schedulingPolicy.minAvailable', negative(policy.schedulingPolicy?.minAvailable)],
    ['metadata.name', hostnameFault(job)],
  ];
  return checks.flatMap(([field, fault]) => (fault ? [`${field}: ${fault}`] : []));
}

function launcherChecks(launcher: ReplicaSpec | undefined): Check[] {
  if (!launcher) return [['spec.mpiReplicaSpecs[Launcher]', 'is required']];
  return roleChecks('Launcher', launcher, (launcher.replicas ?? 1) === 1 ? undefined : 'must be 1');
}

function workerChecks(worker: ReplicaSpec | undefined): Check[] {
  if (!worker) return [];
  return roleChecks('Worker', worker, (worker.replicas ?? 0) >= 1 ? undefined : 'must be at least 1');
}

function roleChecks(role: RoleName, spec: ReplicaSpec, replicasFault: string | undefined): Check[] {
  const path = `spec.mpiReplicaSpecs[${role}]`;
  const hasContainer = Boolean(spec.template?.spec?.containers.length);
  return [
    [`${path}.replicas`, replicasFault],
    [
      `${path}.restartPolicy`,
      spec.restartPolicy ? notAmong(spec.restartPolicy, ['Never', 'OnFailure']) : undefined,
    ],
    [`${path}.template.spec.containers`, hasContainer ? undefined : 'needs a container'],
  ];
}

/** The last worker has the longest hostname, and the launcher's is no longer than the first worker's. */
function hostnameFault(job: MPIJob): string | undefined {
  const hostname = workerName(job.metadata.name, Math.max(workerCountOf(job), 1) - 1);
  const fault = dns1035LabelFault(hostname);
  return fault && `gives the hostname "${hostname}": ${fault}`;
}

/** With the job's name checked too, every address is a DNS name, which a shell reads as plain text. */
function negative(value: number | undefined): string | undefined {
  return (value ?? 0) < 0 ? 'must not be negative' : undefined;
}

function notAmong(value: string | undefined, allowed: readonly string[]): string | undefined {
  return value === undefined || allowed.includes(value) ? undefined : `must be one of ${allowed.join(', ')}`;
}
