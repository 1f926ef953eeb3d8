import { controllerOfKind, type ApiKind } from './api-kind.ts';
import type { ChildKind } from './child-kind.ts';
import { isConditionTrue } from './conditions.ts';
import type {
  ConfigMap,
  Job,
  Node,
  PersistentVolumeClaim,
  Pod,
  PriorityClass,
  Secret,
  Service,
} from './wire.ts';

/** The Job controller acts on a change within about a second, its batching included. */
const JOB_CONTROLLER_LAG_MS = 2500;

/** Jobs, as a child kind. One is stopped by `spec.suspend`, and takes new placement while it is stopped. */
export const jobs: ChildKind<Job> = {
  group: 'batch',
  version: 'v1',
  kind: 'Job',
  plural: 'jobs',
  lifecycle: {
    type: 'suspend',
    field: 'spec.suspend',
    isIdle: (job) => !job.status?.active,
    // Each resume clears startTime, so finding it beside Suspended=True proves that the Job controller
    // saw both the last start and the stop after it. A first generation has never been started.
    isStopConfirmed: (job) =>
      job.metadata.generation === 1 ||
      (job.status?.startTime !== undefined && isConditionTrue(job.status.conditions, 'Suspended')),
    // From Kubernetes 1.36 the write that sets this condition also removes startTime, so the proof above never comes.
    reportsSuspended: (job) => isConditionTrue(job.status?.conditions, 'Suspended'),
    controllerLagMs: JOB_CONTROLLER_LAG_MS,
    // The Job controller keeps what it expects of a Job's pods under the Job's name, until it finds that name
    // unused. A namesake that comes sooner can get no pods for five minutes (kubernetes/kubernetes#131917).
    nameReuseDelayMs: JOB_CONTROLLER_LAG_MS,
    // Before Kubernetes 1.36 the API server refuses new placement for a Job that has a start time.
    clearedStatus: ['startTime'],
    movesNodeAffinity: true,
  },
  templates: () => [{ name: 'pod', path: ['spec', 'template'], of: 'pod' }],
  pods: { labelSelector: 'batch.kubernetes.io/job-name', childOf: (pod) => controllerOfKind(pod, 'Job') },
  countPods({ spec: { parallelism = 1, completions = parallelism }, status = {} }) {
    const succeeded = (status.succeeded ?? 0) + (status.uncountedTerminatedPods?.succeeded?.length ?? 0);
    const asked = Math.min(parallelism, completions);
    return { active: Math.max(asked, status.active ?? 0), isReady: (status.ready ?? 0) + succeeded >= asked };
  },
  isFinished: (job) =>
    isConditionTrue(job.status?.conditions, 'Complete') || isConditionTrue(job.status?.conditions, 'Failed'),
  // A replacement must not start while the pods of its predecessor still run.
  deletion: 'Foreground',
};

/** Pods, as a child kind. One cannot pause, so it is deleted to stop and made again to start. */
export const pods: ChildKind<Pod> = {
  group: '',
  version: 'v1',
  kind: 'Pod',
  plural: 'pods',
  lifecycle: { type: 'recreate' },
  countPods: ({ status }) => ({
    active: 1,
    isReady: status?.phase === 'Succeeded' || isConditionTrue(status?.conditions, 'Ready'),
  }),
  isFinished: (pod) => pod.status?.phase === 'Succeeded' || pod.status?.phase === 'Failed',
};

/** Services, as a child kind. They run nothing, so a suspension leaves them alone. */
export const services: ChildKind<Service> = { group: '', version: 'v1', kind: 'Service', plural: 'services' };

/** ConfigMaps, as a child kind. They run nothing, so a suspension leaves them alone. */
export const configMaps: ChildKind<ConfigMap> = {
  group: '',
  version: 'v1',
  kind: 'ConfigMap',
  plural: 'configmaps',
};

/** Secrets, as a child kind. They run nothing, so a suspension leaves them alone. */
export const secrets: ChildKind<Secret> = { group: '', version: 'v1', kind: 'Secret', plural: 'secrets' };

/** PersistentVolumeClaims, as a child kind. A suspension leaves them, and their data, alone. */
export const persistentVolumeClaims: ChildKind<PersistentVolumeClaim> = {
  group: '',
  version: 'v1',
  kind: 'PersistentVolumeClaim',
  plural: 'persistentvolumeclaims',
};

/** Nodes, for a look-up. They have no namespace, so they cannot be children. */
export const nodes: ApiKind<Node> = {
  group: '',
  version: 'v1',
  kind: 'Node',
  plural: 'nodes',
  clusterScoped: true,
};

/** PriorityClasses, for a look-up. They have no namespace, so they cannot be children. */
export const priorityClasses: ApiKind<PriorityClass> = {
  group: 'scheduling.k8s.io',
  version: 'v1',
  kind: 'PriorityClass',
  plural: 'priorityclasses',
  clusterScoped: true,
};
