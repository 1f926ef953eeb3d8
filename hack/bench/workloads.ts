import type { ApiKind, Manifest } from '@coxswain/sdk';
import type { Placement } from '@coxswain/testkit';
import { numbered } from './work.ts';

export {
  jobSetIntegration as jobSets,
  mpiJobIntegration as mpiJobs,
  trainJobIntegration as trainJobs,
} from '../../packages/testkit/src/kueue/integrations.ts';

export const runtimes: ApiKind = {
  group: 'trainer.kubeflow.org',
  version: 'v1alpha1',
  kind: 'TrainingRuntime',
  plural: 'trainingruntimes',
};

export const pathwaysJobs: ApiKind = {
  group: 'pathways-job.pathways.domain',
  version: 'v1',
  kind: 'PathwaysJob',
  plural: 'pathwaysjobs',
};

export type Draft = Pick<Manifest, 'metadata'> & { spec: object };

export const POD = {
  spec: { containers: [{ name: 'node', image: 'registry.example/train:1', command: ['train'] }] },
};

/** 32 KiB of JSON, with 300 variables and 60 volumes. No two workloads have the same. */
export function largePod(workload: string): object {
  const env = numbered('SETTING', 300).map((name) => ({
    name: name.replace('-', '_OF_THE_TRAINER_'),
    value: `gs://bucket/${workload}/runs/${name}`,
  }));
  const names = numbered(`data-${workload}`, 60);
  const volumeMounts = names.map((name) => ({ name, mountPath: `/mnt/${name}`, readOnly: true }));
  const volumes = names.map((name) => ({ name, persistentVolumeClaim: { claimName: name } }));
  return { spec: { containers: [{ ...POD.spec.containers[0], env, volumeMounts }], volumes } };
}

export function flavor(pool: string): Placement {
  return {
    nodeSelector: { 'example.com/pool': pool },
    tolerations: [{ key: `example.com/${pool}`, operator: 'Exists' }],
  };
}

export function jobSet(namespace: string, name: string, replicas: number, template: object = POD): Draft {
  const replicatedJobs = [{ name: 'workers', replicas, template: { spec: { template } } }];
  return {
    metadata: { namespace, name },
    spec: { suspend: true, failurePolicy: { maxRestarts: 1 }, replicatedJobs },
  };
}

export function mpiJob(
  namespace: string,
  name: string,
  workers: number,
  suspend: boolean,
  template: object = POD,
): Draft {
  const mpiReplicaSpecs = {
    Launcher: { replicas: 1, template },
    Worker: { replicas: workers, template },
  };
  return { metadata: { namespace, name }, spec: { runPolicy: { suspend }, mpiReplicaSpecs } };
}

export function pyTorchJob(namespace: string, name: string, workers: number): Draft {
  const template = { spec: { containers: [{ ...POD.spec.containers[0], name: 'pytorch' }] } };
  const pytorchReplicaSpecs = { Master: { replicas: 1, template }, Worker: { replicas: workers, template } };
  return { metadata: { namespace, name }, spec: { runPolicy: { suspend: true }, pytorchReplicaSpecs } };
}

/** The spec of a gang as the manual recommends it: one Job, which a failed pod fails. */
export function recoveringJobSet(size: number): object {
  const template = { spec: { ...POD.spec, restartPolicy: 'Never' } };
  const spec = { parallelism: size, completions: size, backoffLimit: 0, template };
  return { replicatedJobs: [{ name: 'workers', template: { spec } }] };
}

/** A spec in which no role restarts its own pods. */
export function recoveringMpiJob(workers: number, nodeName?: string): object {
  const role = (replicas: number): object => ({
    replicas,
    restartPolicy: 'Never',
    template: { spec: { ...POD.spec, nodeName } },
  });
  return { runPolicy: { backoffLimit: 0 }, mpiReplicaSpecs: { Launcher: role(1), Worker: role(workers) } };
}

export function runtime(namespace: string): Draft {
  const metadata = { labels: { 'trainer.kubeflow.org/trainjob-ancestor-step': 'trainer' } };
  const replicatedJobs = [{ name: 'node', template: { metadata, spec: { template: POD } } }];
  return {
    metadata: { namespace, name: 'torch' },
    spec: { mlPolicy: { numNodes: 1, torch: {} }, template: { spec: { replicatedJobs } } },
  };
}

export function trainJob(namespace: string, name: string, numNodes: number): Draft {
  return {
    metadata: { namespace, name },
    spec: { suspend: true, runtimeRef: { kind: runtimes.kind, name: 'torch' }, trainer: { numNodes } },
  };
}

export function pathwaysJob(namespace: string, name: string): Draft {
  return {
    metadata: { namespace, name },
    spec: {
      pathwaysDir: 'gs://bucket/scratch',
      workers: [{ type: 'ct5lp-hightpu-4t', topology: '2x2', numSlices: 1 }],
      controller: { deploymentMode: 'default', template: POD },
    },
  };
}
