// What Kueue knows of each kind. Like Kueue, this depends on their APIs and not on our plugins.
import type { ObjectRef } from '@coxswain/kube';
import {
  getPath,
  type ApiKind,
  type JobSpec,
  type JsonPath,
  type KubeObject,
  type PlacedTemplate,
} from '@coxswain/sdk';

export interface Integration extends ApiKind {
  suspendPath: JsonPath;
  /** A list or map of statuses, each with an `active` count. */
  countsPath: JsonPath;
  /** The pod templates inside the object, by pod set name. */
  podSets(workload: KubeObject): Map<string, PlacedTemplate>;
  /** Absent where the workload's JobSet says how many there are. */
  countPods?(workload: KubeObject): number;
}

export const jobSetIntegration: Integration = {
  group: 'jobset.x-k8s.io',
  version: 'v1alpha2',
  kind: 'JobSet',
  plural: 'jobsets',
  suspendPath: ['spec', 'suspend'],
  countsPath: ['status', 'replicatedJobsStatus'],
  podSets: (jobSet) => replicatedTemplates(getPath(jobSet, ['spec', 'replicatedJobs'])),
  countPods: countJobSetPods,
};

interface ReplicaSpec {
  replicas?: number;
  template: PlacedTemplate;
}

/** MPIJob and the Training Operator's kinds differ only in the field that holds their replica specs. */
function kubeflowIntegration(kind: string, version: string, specsField: string): Integration {
  const specsOf = (job: KubeObject): [string, ReplicaSpec][] =>
    Object.entries(getPath(job, ['spec', specsField]) as Record<string, ReplicaSpec>);
  return {
    group: 'kubeflow.org',
    version,
    kind,
    plural: `${kind.toLowerCase()}s`,
    suspendPath: ['spec', 'runPolicy', 'suspend'],
    countsPath: ['status', 'replicaStatuses'],
    podSets: (job) => new Map(specsOf(job).map(([role, { template }]) => [role.toLowerCase(), template])),
    countPods: (job) => specsOf(job).reduce((sum, [, { replicas = 1 }]) => sum + replicas, 0),
  };
}

export const mpiJobIntegration = kubeflowIntegration('MPIJob', 'v2beta1', 'mpiReplicaSpecs');

export const trainJobIntegration: Integration = {
  group: 'trainer.kubeflow.org',
  version: 'v1alpha1',
  kind: 'TrainJob',
  plural: 'trainjobs',
  suspendPath: ['spec', 'suspend'],
  countsPath: ['status', 'jobsStatus'],
  podSets: (trainJob) => replicatedTemplates(ensureKueuePatch(trainJob).replicatedJobs),
};

export const INTEGRATIONS = [
  jobSetIntegration,
  mpiJobIntegration,
  trainJobIntegration,
  kubeflowIntegration('PyTorchJob', 'v1', 'pytorchReplicaSpecs'),
  kubeflowIntegration('TFJob', 'v1', 'tfReplicaSpecs'),
  kubeflowIntegration('XGBoostJob', 'v1', 'xgbReplicaSpecs'),
  kubeflowIntegration('PaddleJob', 'v1', 'paddleReplicaSpecs'),
  kubeflowIntegration('JAXJob', 'v1', 'jaxReplicaSpecs'),
];

export function isActive(integration: Integration, workload: KubeObject): boolean {
  const counts = (getPath(workload, integration.countsPath) ?? {}) as Record<string, { active?: number }>;
  return Object.values(counts).some(({ active }) => Boolean(active));
}

export function countJobSetPods(jobSet: KubeObject): number {
  const jobs = getPath(jobSet, ['spec', 'replicatedJobs']) as {
    replicas?: number;
    template: { spec: JobSpec };
  }[];
  return jobs.reduce((sum, { replicas = 1, template }) => {
    const { parallelism = 1, completions = parallelism } = template.spec;
    return sum + replicas * Math.min(parallelism, completions);
  }, 0);
}

/** Where a TrainJob's runtime is, if it names one. */
export function runtimeOf(trainJob: KubeObject): { kind: ApiKind; ref: ObjectRef } | undefined {
  const reference = getPath(trainJob, ['spec', 'runtimeRef']) as { kind?: string; name: string } | undefined;
  if (!reference) return undefined;
  const { group, version } = trainJobIntegration;
  const { kind = 'ClusterTrainingRuntime', name } = reference;
  const clusterScoped = kind === 'ClusterTrainingRuntime';
  return {
    kind: { group, version, kind, plural: `${kind.toLowerCase()}s`, clusterScoped },
    ref: { namespace: clusterScoped ? undefined : trainJob.metadata.namespace, name },
  };
}

interface PatchedJobSet {
  replicatedJobs?: ReplicatedJob[];
}

interface ReplicatedJob {
  name: string;
  template: { spec: { template: PlacedTemplate } };
}

interface RuntimePatch {
  manager: string;
  trainingRuntimeSpec?: { template?: { spec?: PatchedJobSet } };
}

const MANAGER = 'kueue.x-k8s.io/manager';

/** The JobSet spec inside Kueue's entry of a TrainJob's `runtimePatches`, added in place if it is missing. */
export function ensureKueuePatch(trainJob: KubeObject): PatchedJobSet {
  const spec = ((trainJob as { spec?: { runtimePatches?: RuntimePatch[] } }).spec ??= {});
  const patches = (spec.runtimePatches ??= []);
  let entry = patches.find(({ manager }) => manager === MANAGER);
  if (!entry) patches.push((entry = { manager: MANAGER }));
  return (((entry.trainingRuntimeSpec ??= {}).template ??= {}).spec ??= {});
}

function replicatedTemplates(replicatedJobs: unknown = []): Map<string, PlacedTemplate> {
  return new Map((replicatedJobs as ReplicatedJob[]).map((job) => [job.name, job.template.spec.template]));
}
