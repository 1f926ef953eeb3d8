import trainjob from '@coxswain/plugin-trainjob';
import { serviceAccounts } from '../../../../packages/testkit/src/kinds.ts';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { JOBSET, TRAINJOB, trainingRuntimes } from '../../../../packages/cli/test/support/kueue-kinds.ts';
import { K, QUEUE, Run } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { Queue } from '../support/queue.ts';

const STOCK: any[] = trainjob.stock();

/** A TrainJob on a copy of a stock runtime. Its pods are all those of the namespace. */
async function submitOnStock(scene, name, runtimeName, spec) {
  const { cluster, namespace } = scene;
  const runtime = STOCK.find(({ metadata }) => metadata.name === runtimeName);
  const metadata = { namespace, name };
  await cluster.client.create(trainingRuntimes, {
    metadata: { ...runtime.metadata, ...metadata },
    spec: runtime.spec,
  });
  const manifest = {
    metadata: { ...metadata, labels: { [`${K}/queue-name`]: QUEUE } },
    spec: { runtimeRef: { kind: trainingRuntimes.kind, name }, ...spec },
  };
  const created = await eventually(() => cluster.client.create(TRAINJOB.resource, manifest));
  return Object.assign(new Run(scene, created), { pods: namespace });
}

function demandOf(name, count, { spec: { initContainers = [], containers } }) {
  const resources = [...initContainers, ...containers]
    .map((container) => container.resources ?? {})
    .filter((amounts) => Object.keys(amounts).length > 0);
  return { name, count, resources };
}

async function moveToReserved(queue, run) {
  const earlier = run.podsSeen();
  await queue.setActive(run, false);
  await queue.waits(run);
  await queue.offer('reserved');
  await queue.setActive(run, true);
  await run.runsOn('reserved', earlier);
  await queue.reports(run, 'PodsReady');
  return run.podsSeen(earlier);
}

export const runtimeScenarios = {
  // Kueue renders a TrainJob's JobSet with its own code, and never looks at ours.
  async 'TrainJob makes the pods that Kueue reserves quota for, on every stock runtime'() {
    const { scene, queue } = await Queue.open(TRAINJOB, { pools: [] });
    const resourcesPerNode = { requests: { cpu: '2' }, limits: { 'nvidia.com/gpu': '4' } };
    const reserved = {};
    const made = {};
    const compare = async ({ metadata }, index) => {
      const trainer = { numNodes: 3, resourcesPerNode };
      if (metadata.name.startsWith('torchtune')) trainer.numNodes = 1;
      const run = await submitOnStock(scene, `job-${index}`, metadata.name, { trainer });
      const { podSets } = (await queue.workloadOf(run)).spec;
      reserved[metadata.name] = podSets.map(({ name, count, template }) => demandOf(name, count, template));
      const { spec } = await eventually(async () => (await run.read(JOBSET.resource)) ?? false);
      made[metadata.name] = spec.replicatedJobs.map(({ name, replicas, template: { spec: job } }) =>
        demandOf(name, replicas * (job.parallelism ?? 1), job.template),
      );
    };
    await Promise.all(STOCK.map(compare));
    expect(made).to.eql(reserved);
  },

  async 'TrainJob with an MPI launcher that waits for its workers moves to another flavor'() {
    const { scene, queue } = await Queue.open(TRAINJOB);
    const run = await submitOnStock(scene, 'mpi', 'deepspeed-distributed', { trainer: { numNodes: 3 } });
    run.podCount = 3;
    await run.runsOn('spot');
    await queue.reports(run, 'PodsReady');
    await moveToReserved(queue, run);
  },

  async "TrainJob hands back its initializer's quota, and does not initialize again on another flavor"() {
    const { scene, queue } = await Queue.open(TRAINJOB);
    const { cluster, namespace } = scene;
    await cluster.client.create(serviceAccounts, {
      metadata: { namespace, name: 'kubeflow-trainer-cache-initializer' },
    });
    const run = await submitOnStock(scene, 'staged', 'torch-distributed-with-cache', {
      trainer: { numNodes: 2 },
    });
    await cluster.nodes.finish(namespace);
    await run.runsOn('spot');
    await queue.reports(run, 'PodsReady');
    const { status } = await queue.workloadOf(run);
    expect(status.reclaimablePods).to.eql([{ name: 'dataset-initializer', count: 1 }]);

    const later = await moveToReserved(queue, run);
    expect(later.map(({ metadata }) => metadata.labels[`${K}/podset`])).to.eql(['node', 'node']);
  },
};
