// One workload of each kind. Every worker fills a node's chips, so the same nodes and quota serve them all.
import jobset from '@coxswain/plugin-jobset';
import { pytorchjob } from '@coxswain/plugin-kubeflow-v1';
import mpijob from '@coxswain/plugin-mpijob';
import pathwaysjob from '@coxswain/plugin-pathwaysjob';
import trainjob from '@coxswain/plugin-trainjob';

export const CHIPS = 'google.com/tpu';
export const CHIPS_PER_NODE = 4;
/** On every pod, with the name of its workload. */
export const RUN_LABEL = 'example.com/run';

export const trainingRuntimes = { ...trainjob.resource, kind: 'TrainingRuntime', plural: 'trainingruntimes' };

/** Pathways picks nodes by the shape of the slice. */
export const sliceOf = (workers: number) => `2x2x${workers}`;

const leader = ({ name }, container = 'main') => ({
  metadata: { labels: { [RUN_LABEL]: name } },
  spec: {
    containers: [{ name: container, image: 'example.com/leader', resources: { requests: { cpu: '0.5' } } }],
  },
});

const worker = ({ name, workerAnnotations }, container = 'main') => ({
  metadata: { labels: { [RUN_LABEL]: name }, annotations: workerAnnotations },
  spec: {
    containers: [
      { name: container, image: 'example.com/worker', resources: { limits: { [CHIPS]: CHIPS_PER_NODE } } },
    ],
  },
});

export const JOBSET = {
  resource: jobset.resource,
  /** The kind that Kueue sees and writes to. */
  queued: jobset.resource,
  workerPodSet: 'workers',
  podSets: (workers) => ({ leader: 1, workers }),
  body: (shape) => ({
    spec: {
      replicatedJobs: [
        { name: 'leader', template: { spec: { backoffLimit: 0, template: leader(shape) } } },
        {
          name: 'workers',
          replicas: shape.workers / 2,
          template: { spec: { parallelism: 2, completions: 2, template: worker(shape) } },
        },
      ],
    },
  }),
};

export const MPIJOB = {
  resource: mpijob.resource,
  queued: mpijob.resource,
  workerPodSet: 'worker',
  podSets: (worker) => ({ launcher: 1, worker }),
  body: (shape) => ({
    spec: {
      runPolicy: { backoffLimit: 0, cleanPodPolicy: 'Running' },
      mpiReplicaSpecs: {
        Launcher: { template: leader(shape) },
        Worker: { replicas: shape.workers, template: worker(shape) },
      },
    },
  }),
};

export const TRAINJOB = {
  resource: trainjob.resource,
  queued: trainjob.resource,
  workerPodSet: 'node',
  podSets: (node) => ({ node }),
  runtime: (shape) => ({
    mlPolicy: { numNodes: 1, torch: {} },
    template: {
      spec: {
        replicatedJobs: [
          {
            name: 'node',
            template: {
              metadata: { labels: { 'trainer.kubeflow.org/trainjob-ancestor-step': 'trainer' } },
              spec: { backoffLimit: 0, template: worker(shape, 'node') },
            },
          },
        ],
      },
    },
  }),
  body: ({ name, workers }) => ({
    spec: {
      runtimeRef: { kind: trainingRuntimes.kind, name },
      trainer: { numNodes: workers, resourcesPerNode: { limits: { cpu: '0.5', [CHIPS]: CHIPS_PER_NODE } } },
    },
  }),
};

export const PATHWAYSJOB = {
  resource: pathwaysjob.resource,
  queued: jobset.resource,
  workerPodSet: 'worker',
  podSets: (worker) => ({ 'pathways-head': 1, worker }),
  body: (shape) => ({
    metadata: { labels: { [RUN_LABEL]: shape.name } },
    spec: {
      pathwaysDir: 'gs://example/scratch',
      workers: [{ type: 'ct4p-hightpu-4t', topology: sliceOf(shape.workers), numSlices: 1 }],
      controller: { deploymentMode: 'default', template: { spec: leader(shape).spec } },
    },
  }),
};

/** Off by default, and so not among `KINDS`. */
export const PYTORCHJOB = {
  resource: pytorchjob.resource,
  queued: pytorchjob.resource,
  workerPodSet: 'worker',
  podSets: (worker) => ({ master: 1, worker }),
  body: (shape) => ({
    spec: {
      runPolicy: { cleanPodPolicy: 'Running' },
      pytorchReplicaSpecs: {
        Master: { replicas: 1, restartPolicy: 'Never', template: leader(shape, 'pytorch') },
        Worker: { replicas: shape.workers, restartPolicy: 'Never', template: worker(shape, 'pytorch') },
      },
    },
  }),
};

export const KINDS = [JOBSET, MPIJOB, TRAINJOB, PATHWAYSJOB];
