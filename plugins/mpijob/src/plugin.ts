import { configMaps, definePlugin, jobs, pods, secrets, services } from '@coxswain/sdk';
import { podGroupKindFor } from '@coxswain/sdk/distributed';
import { children } from './children/children.ts';
import { cleanup } from './children/cleanup.ts';
import { priorities } from './children/pod-group.ts';
import { podSets } from './children/pod-sets.ts';
import { recognizes } from './children/recognizes.ts';
import { mpiJobResource } from './resource.ts';
import { defaultSettings, validateSettings } from './settings.ts';
import { isManagedElsewhere, replicaSpecOf } from './spec/read.ts';
import { announce, reasonFor } from './status/events.ts';
import { launcherPods } from './status/launcher.ts';
import { gauges, metrics } from './status/metrics.ts';
import { status } from './status/status.ts';
import { userAccess } from './user-access.ts';

export default definePlugin({
  resource: mpiJobResource,
  settings: defaultSettings,
  validateSettings,
  owns: ({ settings }) => {
    const podGroups = podGroupKindFor(settings.gangScheduling);
    return [services, configMaps, secrets, pods, jobs, ...(podGroups ? [podGroups] : [])];
  },
  reads: ({ settings }) => (settings.gangScheduling ? [launcherPods, priorities] : [launcherPods]),
  suspension: {
    field: 'spec.runPolicy.suspend',
    podTemplates: (job) => ({
      launcher: replicaSpecOf(job, 'Launcher')?.template,
      worker: replicaSpecOf(job, 'Worker')?.template,
    }),
    liveEdits: 'defer',
  },
  isManagedElsewhere,
  children,
  podSets,
  recognizes,
  status,
  cleanup,
  announce,
  effects: gauges,
  events: { component: 'mpi-job-controller', reasonFor },
  metrics,
  userAccess,
  replaces: {
    name: 'the MPI Operator',
    version: 'v0.8.2',
    lease: 'mpi-operator',
    namespaces: ['mpi-operator', 'kubeflow'],
    image: 'mpi-operator',
  },
});
