import mpiJobPlugin from '@coxswain/plugin-mpijob';
import trainJobPlugin from '@coxswain/plugin-trainjob';
import { clone } from '@coxswain/sdk';
import { image } from './cluster.ts';

export const mpiJobs = mpiJobPlugin.resource;

/** These programs run as process 1, which ignores SIGTERM. */
const podOf = (container: object, more: object = {}) => ({
  spec: { terminationGracePeriodSeconds: 1, containers: [container], ...more },
});

export const SLEEPER = { name: 'main', image: image('openmpi4'), command: ['sleep', 'infinity'] };

export function replicatedJob(name: string, container: object = SLEEPER, pods = 1) {
  const template = podOf(container, { restartPolicy: 'Never' });
  return { name, template: { spec: { parallelism: pods, completions: pods, backoffLimit: 0, template } } };
}

export function jobSet(namespace: string, name: string, spec: object) {
  return { apiVersion: 'jobset.x-k8s.io/v1alpha2', kind: 'JobSet', metadata: { namespace, name }, spec };
}

/** A launcher and two workers, which run the default command, sshd. */
export function mpiJob(
  namespace: string,
  name: string,
  imageName: string,
  command: string[],
  spec: object = {},
) {
  const container = { name: 'main', image: image(imageName) };
  // Not a readiness probe: on a busy node its endless connections pile up until sshd turns the launcher away.
  const startupProbe = { tcpSocket: { port: 2222 }, periodSeconds: 2, failureThreshold: 90 };
  return {
    apiVersion: 'kubeflow.org/v2beta1',
    kind: 'MPIJob',
    metadata: { namespace, name },
    spec: {
      slotsPerWorker: 2,
      launcherCreationPolicy: 'WaitForWorkersReady',
      mpiReplicaSpecs: {
        Launcher: { template: podOf({ ...container, command }) },
        Worker: { replicas: 2, template: podOf({ ...container, startupProbe }) },
      },
      ...spec,
    },
  };
}

/** The stock `torch-distributed`, in a namespace and with an image that has PyTorch for CPUs. */
export function torchRuntime(namespace: string) {
  const stock: any = clone(
    trainJobPlugin.stock().find(({ metadata }) => metadata.name === 'torch-distributed'),
  );
  stock.spec.template.spec.replicatedJobs[0].template.spec.template.spec.containers[0].image =
    image('pytorch');
  return { ...stock, kind: 'TrainingRuntime', metadata: { ...stock.metadata, namespace } };
}

export function sleepingTrainJob(namespace: string, name: string) {
  return {
    apiVersion: 'trainer.kubeflow.org/v1alpha1',
    kind: 'TrainJob',
    metadata: { namespace, name },
    spec: {
      runtimeRef: { kind: 'TrainingRuntime', name: 'torch-distributed' },
      trainer: { command: ['bash', '-c', 'trap exit TERM; sleep infinity & wait'] },
    },
  };
}
