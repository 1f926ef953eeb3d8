import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pytorchjob } from '@coxswain/plugin-kubeflow-v1';
import { trainingRuntimes, trainJobs } from '@coxswain/plugin-trainjob';
import type { Pod } from '@coxswain/sdk';
import { client, image, until } from './cluster.ts';
import { exec, logOf } from './pods.ts';
import { GANG, SPREAD_OVER_SPOT } from './pools.ts';
import { torchRuntime } from './workloads.ts';

const PROGRAM = readFileSync(join(import.meta.dirname, 'checkpointed.py'), 'utf8');

/** The time-out is longer than PyTorch takes to start, and than a lost node takes to show. */
const annotations = {
  'coxswain.dev/max-recoveries': '5',
  'coxswain.dev/stall-timeout': '45s',
  'coxswain.dev/progress-pattern': 'step \\d+',
};

function template(namespace: string, containerName: string, steps: number) {
  const container = {
    name: containerName,
    image: image('pytorch'),
    // Process 1 cannot be killed or stopped from inside, so the rank is its child.
    command: ['bash', '-c', 'python -c "$0"; exit $?', PROGRAM],
    env: [
      { name: 'CHECKPOINT', value: `/shared/${namespace}.pt` },
      { name: 'STEPS', value: String(steps) },
    ],
    resources: { limits: { memory: '768Mi' } },
    volumeMounts: [{ name: 'shared', mountPath: '/shared' }],
  };
  return {
    metadata: { labels: GANG },
    spec: {
      ...SPREAD_OVER_SPOT,
      restartPolicy: 'Never',
      terminationGracePeriodSeconds: 1,
      containers: [container],
      // Every node has the same folder here.
      volumes: [{ name: 'shared', hostPath: { path: '/var/lib/coxswain-shared', type: 'Directory' } }],
    },
  };
}

/** Two ranks of checkpointed.py, whose pods sort by rank. With no `steps` they train until they are told to finish. */
export const CHECKPOINTED = [
  {
    kind: trainJobs,
    success: 'Complete',
    async create(namespace: string, steps = 0) {
      const runtime = torchRuntime(namespace);
      Object.assign(runtime.spec.template.spec.replicatedJobs[0].template.spec, {
        backoffLimit: 0,
        template: template(namespace, 'node', steps),
      });
      await client.create(trainingRuntimes, runtime);
      return client.create(trainJobs, {
        metadata: { namespace, name: 'ddp', annotations },
        spec: { runtimeRef: { kind: runtime.kind, name: runtime.metadata.name }, trainer: { numNodes: 2 } },
      });
    },
  },
  {
    kind: pytorchjob.resource,
    success: 'Succeeded',
    create(namespace: string, steps = 0) {
      const role = { replicas: 1, restartPolicy: 'Never', template: template(namespace, 'pytorch', steps) };
      return client.create(pytorchjob.resource, {
        metadata: { namespace, name: 'ddp', annotations },
        spec: { nprocPerNode: '1', pytorchReplicaSpecs: { Master: role, Worker: role } },
      });
    },
  },
];

/** The container's end can take the shell with it. What the signal did is checked afterwards. */
export const signalRank = (pod: Pod, name: string) =>
  exec(pod, 'bash', '-c', `kill -${name} "$(</tmp/pid)"`).catch(() => undefined);

/** Waits for a line, and gives the groups of its first match. */
export function logged(pod: Pod, line: RegExp): Promise<string[]> {
  return until(async () => {
    const log = await logOf(pod);
    const match = line.exec(log);
    if (!match) throw new Error(`${pod.metadata.name} has not logged ${line}:\n${log.slice(-2000)}`);
    return match.slice(1);
  });
}
