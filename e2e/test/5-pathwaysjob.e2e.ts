import { Informers } from '@coxswain/kube';
import pathwaysJobPlugin from '@coxswain/plugin-pathwaysjob';
import { pods } from '@coxswain/sdk';
import { Kubelet, SimulatedNodes } from '@coxswain/testkit';
import { expect } from 'chai';
import { client, kueue, SCENARIO, untilCondition } from './support/cluster.ts';
import { keepAlive } from './support/nodes.ts';
import { readyPods } from './support/pods.ts';
import { newNamespace } from './support/scenario.ts';

const pathwaysJobs = pathwaysJobPlugin.resource;

// The taint keeps every other pod of the cluster off nodes that run nothing.
const SIMULATED = 'coxswain.test/simulated';
const taints = [{ key: SIMULATED, effect: 'NoSchedule' }] as const;
const HEAD_NODE = {
  name: 'e2e-head',
  taints,
  labels: { ...SCENARIO, 'cloud.google.com/gke-nodepool': 'head' },
};
const TPU_NODES = [0, 1].map((index) => ({
  name: `e2e-tpu-${index}`,
  taints,
  capacity: { 'google.com/tpu': '4' },
  labels: {
    ...SCENARIO,
    'cloud.google.com/gke-nodepool': 'slice',
    'cloud.google.com/gke-tpu-accelerator': 'tpu-v5-lite-podslice',
    'cloud.google.com/gke-tpu-topology': '2x4',
  },
}));

const LABELS = { team: 'vision', 'example.com/cost-centre': '42' };

describe('A PathwaysJob', () => {
  let namespace: string;
  let informers: Informers;
  let kubelet: Kubelet;
  let nodes: SimulatedNodes;
  let heartbeat: NodeJS.Timeout;

  beforeEach(async () => {
    namespace = await newNamespace('pathways');
    informers = new Informers(client, { namespaces: [namespace] });
    kubelet = new Kubelet(client, informers.for(pods));
    nodes = new SimulatedNodes(client, kubelet);
    await nodes.add(HEAD_NODE, ...TPU_NODES);
    heartbeat = keepAlive([HEAD_NODE, ...TPU_NODES].map(({ name }) => name));
  });

  afterEach(async () => {
    clearInterval(heartbeat);
    kubelet.stop();
    informers.stop();
    for (const { name } of [HEAD_NODE, ...TPU_NODES]) await nodes.remove(name);
  });

  it('runs on simulated TPU nodes with its labels on every pod, and stops when it is suspended', async () => {
    const job = await client.create(pathwaysJobs, {
      apiVersion: 'pathways-job.pathways.domain/v1',
      kind: 'PathwaysJob',
      metadata: { namespace, name: 'chips', labels: LABELS },
      spec: {
        pathwaysDir: 'gs://bucket/scratch',
        workers: [{ type: 'ct5lp-hightpu-4t', topology: '2x4', numSlices: 1 }],
        controller: {
          deploymentMode: 'default',
          template: {
            spec: { nodeSelector: HEAD_NODE.labels, containers: [{ name: 'main', image: 'jax' }] },
          },
        },
      },
    });
    // A PathwaysJob has no field for its workers' tolerations, so they come with an admission.
    await kueue.evict(job);
    await kueue.admit(job, { tolerations: [{ key: SIMULATED, operator: 'Exists' }] });

    await untilCondition(pathwaysJobs, job, 'Running');
    const [head, ...workers] = await readyPods(namespace, 3);
    expect(head.spec.nodeName).to.equal(HEAD_NODE.name);
    expect(workers.map(({ spec }) => spec.nodeName)).to.have.members(TPU_NODES.map(({ name }) => name));
    for (const { metadata } of [head, ...workers]) expect(metadata.labels, metadata.name).to.include(LABELS);

    await client.patch(
      pathwaysJobs,
      { namespace, name: 'chips' },
      { type: 'merge', body: { spec: { suspend: true } } },
    );
    await untilCondition(pathwaysJobs, job, 'Suspended');
    await readyPods(namespace, 0);
  });
});
