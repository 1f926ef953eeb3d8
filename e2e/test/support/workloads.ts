import mpiJobPlugin from '@coxswain/plugin-mpijob';
import trainJobPlugin from '@coxswain/plugin-trainjob';
import { clone } from '@coxswain/sdk';
import { image } from './cluster.ts';

export const mpiJobs = mpiJobPlugin.resource;

/** These programs run as process 1, which ignores SIGTERM. */
const podOf = (container: object, more: object = {}) => ({
  spec: { terminationGracePeriodSeconds: 1, containers: [container], ...more },
});

const SLEEPER = { name: 'main', image: image('openmpi4'), command: ['sleep', 'infinity'] };

export function replicatedJob(name: string, container: object = SLEEPER, pods = 1) {
  const template = podOf(container, { restartPolicy: 'Never' });
  return { name, template: { spec: { parallelism: pods, completions: pods, backoffLimit: 0, template } } };
}

export function jobSet(namespace: string, name: string, spec: object) {
  return { apiVersion: 'jobset.x-k8s.io/v1alpha2', kind: 'JobSet', metadata: { namespace, name }, spec };
}

/** Not a readiness probe: on a busy node its endless connections pile up until sshd turns the launcher away. */
const sshProbe = (port: number) => ({ tcpSocket: { port }, periodSeconds: 2, failureThreshold: 90 });

/** What a container needs to run sshd on another port than the images' 22. */
export const sshdOn = (port: number, ...args: string[]) => ({
  command: ['/usr/sbin/sshd', '-De', '-p', String(port), ...args],
  startupProbe: sshProbe(port),
});

/** Fields for the one container of each role. */
export interface Containers {
  launcher?: object;
  worker?: object;
}

/** A launcher and two workers, which run the default command, sshd. */
export function mpiJob(
  namespace: string,
  name: string,
  imageName: string,
  command: string[],
  { launcher, worker, ...spec }: Containers & Record<string, unknown> = {},
) {
  const container = { name: 'main', image: image(imageName) };
  return {
    apiVersion: 'kubeflow.org/v2beta1',
    kind: 'MPIJob',
    metadata: { namespace, name },
    spec: {
      slotsPerWorker: 2,
      launcherCreationPolicy: 'WaitForWorkersReady',
      mpiReplicaSpecs: {
        Launcher: { restartPolicy: 'Never', template: podOf({ ...container, command, ...launcher }) },
        Worker: { replicas: 2, template: podOf({ ...container, startupProbe: sshProbe(22), ...worker }) },
      },
      ...spec,
    },
  };
}

/** Open MPI 5 in the shape of the stock MPI runtimes. Its launcher runs ranks and has no sshd. */
export function mpiRuntime(namespace: string, mpi: object, securityContext: object, sshd: object) {
  const container = { name: 'node', image: image('openmpi5') };
  const jobOf = (fields: object) => ({
    backoffLimit: 0,
    template: podOf({ ...container, ...fields }, { restartPolicy: 'Never', securityContext }),
  });
  const labels = { 'trainer.kubeflow.org/trainjob-ancestor-step': 'trainer' };
  return {
    apiVersion: 'trainer.kubeflow.org/v1alpha1',
    kind: 'TrainingRuntime',
    metadata: { namespace, name: 'mpi' },
    spec: {
      mlPolicy: { mpi: { numProcPerNode: 2, runLauncherAsNode: true, ...mpi } },
      template: {
        spec: {
          successPolicy: { operator: 'All', targetReplicatedJobs: ['launcher'] },
          replicatedJobs: [
            { name: 'node', template: { spec: jobOf(sshd) } },
            {
              name: 'launcher',
              dependsOn: [{ name: 'node', status: 'Ready' }],
              template: { metadata: { labels }, spec: jobOf({}) },
            },
          ],
        },
      },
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
