import jobset from '@coxswain/plugin-jobset';
import mpijob from '@coxswain/plugin-mpijob';
import pathwaysjob from '@coxswain/plugin-pathwaysjob';
import trainjob from '@coxswain/plugin-trainjob';

export const plugins = [jobset, mpijob, trainjob, pathwaysjob];

const containers = (name) => [{ name, image: 'example:1' }];
const onRole = (role, name = 'main') => ({ spec: { nodeSelector: { role }, containers: containers(name) } });

export const runtime = {
  metadata: { name: 'small' },
  spec: {
    mlPolicy: { numNodes: 2, torch: {} },
    template: {
      spec: {
        replicatedJobs: [
          {
            name: 'node',
            template: {
              metadata: { labels: { 'trainer.kubeflow.org/trainjob-ancestor-step': 'trainer' } },
              spec: { template: onRole('general', 'node') },
            },
          },
        ],
      },
    },
  },
};

export const clusterRuntimes = trainjob.companions.find(({ kind }) => kind.clusterScoped).kind;

const mpiRole = { replicas: 1, template: onRole('general') };
const neverRestarted = { spec: { ...onRole('general').spec, restartPolicy: 'Never' } };

/** One workload of each kind, each with two pods, and the conditions that are true while it runs and at its end. */
export const samples = [
  {
    plugin: jobset,
    spec: {
      failurePolicy: { maxRestarts: 3 },
      replicatedJobs: [
        { name: 'w', replicas: 2, template: { spec: { backoffLimit: 0, template: neverRestarted } } },
      ],
    },
    running: [],
    finished: ['Completed'],
  },
  {
    plugin: mpijob,
    spec: {
      runPolicy: { cleanPodPolicy: 'Running' },
      mpiReplicaSpecs: { Launcher: mpiRole, Worker: mpiRole },
    },
    running: ['Created', 'Running'],
    finished: ['Created', 'Succeeded'],
  },
  { plugin: trainjob, spec: { runtimeRef: { name: 'small' } }, running: [], finished: ['Complete'] },
  {
    plugin: pathwaysjob,
    spec: {
      pathwaysDir: 'gs://example/scratch',
      workers: [{ type: 'ct5lp-hightpu-4t', topology: '2x2', numSlices: 1 }],
      controller: { deploymentMode: 'default', template: onRole('head') },
    },
    running: ['Running'],
    finished: ['Completed'],
  },
];
