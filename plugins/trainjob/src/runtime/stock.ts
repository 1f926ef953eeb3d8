import type { JobSetSpec, ReplicatedJob } from '@coxswain/plugin-jobset';
import { apiVersionOf, type Container, type Manifest, type PodSpec } from '@coxswain/sdk';
import { ANCESTOR_LABEL, GROUP, INITIALIZERS, NODE } from '../names.ts';
import { LAUNCHER } from '../policies/mpi.ts';
import { clusterTrainingRuntimes } from '../resource.ts';

const PYTORCH_IMAGE = 'pytorch/pytorch:2.13.0-cuda13.0-cudnn9-runtime';
const WORKSPACE = { name: 'initializer', mountPath: '/workspace' };
const LLAMA_TOKENIZER = ['tokenizer.path=/workspace/model/original/tokenizer.model'];
const QWEN_TOKENIZER = [
  'tokenizer.path=/workspace/model/vocab.json',
  'tokenizer.merges_file=/workspace/model/merges.txt',
];

/** Runtimes under the names and labels that the Kubeflow SDK looks for. */
export function stockRuntimes(): Manifest[] {
  return [
    singleJobRuntime('torch', PYTORCH_IMAGE),
    singleJobRuntime('jax', 'nvcr.io/nvidia/jax:25.10-py3'),
    singleJobRuntime('xgboost', kubeflowImage('xgboost-runtime')),
    singleJobRuntime('flux', 'ubuntu:jammy'),
    mpiRuntime('deepspeed'),
    mpiRuntime('mlx'),
    torchtuneRuntime('llama3.2-1b', 'llama3_2/1B', 'meta-llama/Llama-3.2-1B-Instruct', LLAMA_TOKENIZER),
    torchtuneRuntime('llama3.2-3b', 'llama3_2/3B', 'meta-llama/Llama-3.2-3B-Instruct', LLAMA_TOKENIZER),
    torchtuneRuntime('qwen2.5-1.5b', 'qwen2_5/1.5B', 'Qwen/Qwen2.5-1.5B-Instruct', QWEN_TOKENIZER),
    dataCacheRuntime(),
  ];
}

function kubeflowImage(name: string): string {
  return `ghcr.io/kubeflow/trainer/${name}:v2.3.0`;
}

function runtime(name: string, framework: string, policy: object, spec: JobSetSpec): Manifest {
  return {
    apiVersion: apiVersionOf(clusterTrainingRuntimes),
    kind: clusterTrainingRuntimes.kind,
    metadata: { name, labels: { [`${GROUP}/framework`]: framework } },
    spec: { mlPolicy: { numNodes: 1, ...policy }, template: { spec } },
  };
}

function job(
  name: string,
  ancestor: string | undefined,
  container: Container,
  pod?: Partial<PodSpec>,
): ReplicatedJob {
  return {
    name,
    template: {
      ...(ancestor && { metadata: { labels: { [ANCESTOR_LABEL]: ancestor } } }),
      spec: { template: { spec: { ...pod, containers: [container] } } },
    },
  };
}

function singleJobRuntime(framework: string, image: string): Manifest {
  const replicatedJobs = [job(NODE, 'trainer', { name: NODE, image })];
  return runtime(`${framework}-distributed`, framework, { [framework]: {} }, { replicatedJobs });
}

/** The images have a user `mpiuser` with id 1000, whose sshd listens on port 2222. */
function mpiRuntime(framework: string): Manifest {
  const pod = { securityContext: { fsGroup: 1000 } };
  const container = {
    name: NODE,
    image: kubeflowImage(`${framework}-runtime`),
    securityContext: { runAsUser: 1000 },
  };
  const sshd = {
    ...container,
    command: ['/usr/sbin/sshd'],
    args: ['-De', '-f', '/home/mpiuser/.sshd_config'],
    readinessProbe: { tcpSocket: { port: 2222 }, initialDelaySeconds: 5 },
  };
  const policy = { mpi: { runLauncherAsNode: true, sshAuthMountPath: '/home/mpiuser/.ssh' } };
  return runtime(`${framework}-distributed`, framework, policy, {
    network: { publishNotReadyAddresses: true },
    successPolicy: { operator: 'All', targetReplicatedJobs: [LAUNCHER] },
    replicatedJobs: [
      job(NODE, undefined, sshd, pod),
      { ...job(LAUNCHER, 'trainer', container, pod), dependsOn: [{ name: NODE, status: 'Ready' }] },
    ],
  });
}

function torchtuneRuntime(name: string, model: string, repository: string, tokenizer: string[]): Manifest {
  const sources = { dataset: 'hf://tatsu-lab/alpaca', model: `hf://${repository}` };
  const initializers = INITIALIZERS.map(({ field, name: step }) => {
    const env = [{ name: 'STORAGE_URI', value: sources[field] }];
    return job(step, step, { name: step, image: kubeflowImage(step), env, volumeMounts: [WORKSPACE] });
  });
  const trainer = job(NODE, 'trainer', {
    name: NODE,
    image: kubeflowImage('torchtune-trainer'),
    command: [
      ...['tune', 'run', '--rdzv_endpoint=localhost:29500', 'full_finetune_distributed'],
      ...['--config', `${model}_full`],
      'dataset=torchtune.datasets.instruct_dataset',
      'dataset.source=parquet',
      'dataset.data_dir=/workspace/dataset/data',
      'output_dir=/workspace/output',
      ...tokenizer,
      'checkpointer.checkpoint_dir=/workspace/model',
    ],
    resources: { limits: { 'nvidia.com/gpu': '2' } },
    volumeMounts: [WORKSPACE],
  });
  const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '20Gi' } } };
  const spec = {
    volumeClaimPolicies: [{ templates: [{ metadata: { name: WORKSPACE.name }, spec: claim }] }],
    replicatedJobs: [...initializers, after(initializers, trainer)],
  };
  return runtime(`torchtune-${name}`, 'torchtune', { torch: {} }, spec);
}

/** Its initializer starts Kubeflow's data cache, under a service account that comes with that add-on. */
function dataCacheRuntime(): Manifest {
  const step = 'dataset-initializer';
  const fieldPath = "metadata.labels['jobset.sigs.k8s.io/jobset-name']";
  const jobName = { name: 'TRAIN_JOB_NAME', valueFrom: { fieldRef: { fieldPath } } };
  const env = [{ name: 'CACHE_IMAGE', value: kubeflowImage('data-cache') }, jobName];
  const pod = { serviceAccountName: 'kubeflow-trainer-cache-initializer' };
  const initializer = job(step, step, { name: step, image: kubeflowImage(step), env }, pod);
  const trainer = job(NODE, 'trainer', { name: NODE, image: PYTORCH_IMAGE, env: [jobName] });
  const replicatedJobs = [initializer, after([initializer], trainer)];
  return runtime('torch-distributed-with-cache', 'torch', { torch: {} }, { replicatedJobs });
}

function after(earlier: ReplicatedJob[], later: ReplicatedJob): ReplicatedJob {
  return { ...later, dependsOn: earlier.map(({ name }) => ({ name, status: 'Complete' })) };
}
