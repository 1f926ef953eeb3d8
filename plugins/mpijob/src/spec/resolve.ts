import { WorkloadError } from '@coxswain/sdk';
import type { Metadata, PodSpec } from '@coxswain/sdk';
import { cutMessage } from '../message.ts';
import type { MPIJob } from '../resource.ts';
import { DEFAULT_SSH_PATH } from '../schema/spec.ts';
import type { MpiImplementation, ReplicaSpec, RunPolicy } from '../schema/spec.ts';
import type { MPIJobSettings } from '../settings.ts';
import { replicaSpecOf, workerCountOf } from './read.ts';
import { faultsOf } from './validate.ts';

export const VALIDATION_ERROR = 'ValidationError';

/** The pods of one role, as the user wrote them. */
export interface Role {
  count: number;
  metadata: Metadata;
  spec: PodSpec;
}

/** A valid MPIJob with its defaults filled in, which are never stored. */
export interface ResolvedJob extends MPIJobSettings {
  name: string;
  namespace: string;
  uid: string;
  annotations: Metadata['annotations'];
  implementation: MpiImplementation;
  slots: number;
  sshPath: string;
  launcherIsWorker: boolean;
  launcherWaits: boolean;
  runPolicy: RunPolicy;
  launcher: Role;
  /** Its count is 0 for a job without workers. */
  worker: Role;
}

/** Throws a `WorkloadError` that names every bad field. */
export function resolve(job: MPIJob, settings: MPIJobSettings): ResolvedJob {
  const faults = faultsOf(job);
  if (faults.length > 0) throw new WorkloadError(VALIDATION_ERROR, cutMessage(faults.join('; ')));
  const { metadata, spec } = job;
  return {
    ...settings,
    name: metadata.name,
    namespace: metadata.namespace,
    uid: metadata.uid,
    annotations: metadata.annotations,
    implementation: spec.mpiImplementation ?? 'OpenMPI',
    slots: spec.slotsPerWorker ?? 1,
    sshPath: filled(spec.sshAuthMountPath) ?? DEFAULT_SSH_PATH,
    launcherIsWorker: spec.runLauncherAsWorker ?? false,
    launcherWaits: (filled(spec.launcherCreationPolicy) ?? 'AtStartup') !== 'AtStartup',
    runPolicy: spec.runPolicy ?? {},
    launcher: roleOf(replicaSpecOf(job, 'Launcher'), 1, 'OnFailure'),
    worker: roleOf(replicaSpecOf(job, 'Worker'), workerCountOf(job), 'Never'),
  };
}

/** In this API an empty string means the same as an absent one. */
export function filled(text: string | undefined): string | undefined {
  return text === '' ? undefined : text;
}

function roleOf(replica: ReplicaSpec | undefined, count: number, defaultRestartPolicy: string): Role {
  const { metadata, spec } = replica?.template ?? {};
  return {
    count,
    metadata: { labels: metadata?.labels, annotations: metadata?.annotations },
    spec: { containers: [], ...spec, restartPolicy: filled(replica?.restartPolicy) ?? defaultRestartPolicy },
  };
}
