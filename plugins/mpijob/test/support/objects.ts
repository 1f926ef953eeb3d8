// MPIJobs and their children as plain data.
import type { Job, Pod } from '@coxswain/sdk';
import type { MPIJob } from '../../src/index.ts';

export const EARLIER = '2030-01-01T00:00:00Z';

export function template(spec: object = {}, container: object = {}, metadata?: object) {
  return { metadata, spec: { containers: [{ name: 'main', image: 'mpi:1', ...container }], ...spec } };
}

/** Laid over a spec with one launcher and two workers. `null` leaves a role out. */
export interface Shape {
  launcher?: object | null;
  worker?: object | null;
  [specField: string]: unknown;
}

export function specOf({ launcher = {}, worker = {}, ...spec }: Shape = {}) {
  const mpiReplicaSpecs = {
    ...(launcher && { Launcher: { template: template(), ...launcher } }),
    ...(worker && { Worker: { replicas: 2, template: template(), ...worker } }),
  };
  return { mpiReplicaSpecs, ...spec } as MPIJob['spec'];
}

export function stored(apiVersion: string, kind: string, name: string, metadata: object = {}) {
  const identity = { name, namespace: 'lab', uid: `uid-of-${name}`, resourceVersion: '1' };
  return { apiVersion, kind, metadata: { ...identity, creationTimestamp: EARLIER, ...metadata } };
}

export function mpiJob(shape: Shape = {}, metadata: object = {}): MPIJob {
  return { ...stored('kubeflow.org/v2beta1', 'MPIJob', 'pi', metadata), spec: specOf(shape) };
}

export const running = { phase: 'Running' };
export const ready = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };
export const evicted = { phase: 'Failed', reason: 'Evicted' };
export const terminating = { deletionTimestamp: EARLIER };

export function worker(index: number | string, status: object = running, metadata: object = {}) {
  return { ...stored('v1', 'Pod', `pi-worker-${index}`, metadata), status } as Pod;
}

export function launcher(status: object = {}, spec: object = {}, metadata: object = {}) {
  return { ...stored('batch/v1', 'Job', 'pi-launcher', metadata), spec, status } as Job;
}

export function launcherPod(status: object = running, metadata: object = {}) {
  const ownerReferences = [{ controller: true, uid: 'uid-of-pi-launcher' }];
  const labels = {
    'training.kubeflow.org/operator-name': 'mpi-operator',
    'training.kubeflow.org/job-role': 'launcher',
  };
  return {
    ...stored('v1', 'Pod', 'pi-launcher-abcde', { ownerReferences, labels, ...metadata }),
    status,
  } as Pod;
}

export const complete = { completionTime: EARLIER, conditions: [{ type: 'Complete', status: 'True' }] };

export function failedWith(reason: string, condition: object = {}) {
  return { failed: 1, conditions: [{ type: 'Failed', status: 'True', reason, ...condition }] };
}
