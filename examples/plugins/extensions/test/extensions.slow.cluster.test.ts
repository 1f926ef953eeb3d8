import { fileURLToPath } from 'node:url';
import jobset from '@coxswain/plugin-jobset';
import mpijob from '@coxswain/plugin-mpijob';
import trainjob, { trainingRuntimes, trainJobs } from '@coxswain/plugin-trainjob';
import { extend, isConditionTrue } from '@coxswain/sdk';
import { eventually, startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import extensions from '../src/index.ts';

const pathOf = (file) => fileURLToPath(new URL(file, import.meta.url));
const [MPIJOB, TRAINJOB] = [pathOf('../../../mpijob/basic.yaml'), pathOf('../example.yaml')];
const PLAIN = [jobset, mpijob, trainjob];
const EXTENDED = [jobset, extend(mpijob, extensions), extend(trainjob, extensions)];

const sidecarsOf = (pods) => pods.map(({ spec }) => spec.initContainers?.[0].name);
const envOf = ({ spec }) =>
  Object.fromEntries(spec.containers[0].env.map(({ name, value }) => [name, value]));
const uidsOf = (pods) => pods.map(({ metadata }) => metadata.uid);
const refusalOf = (request) =>
  request.then(
    () => 'it was accepted',
    ({ message }) => message,
  );

describe('the example extensions on a control plane', () => {
  let cluster, operator;

  async function switchTo(plugins) {
    await operator?.stop();
    operator = await cluster.startOperator({ plugins });
  }

  async function submit(file, podCount) {
    const namespace = await cluster.createNamespace();
    const workload = (await cluster.apply(file, { namespace })).at(-1);
    return { namespace, workload, pods: await cluster.nodes.running(namespace, podCount) };
  }

  const reaches = (kind, { metadata }, type) =>
    eventually(async () =>
      isConditionTrue((await cluster.client.get(kind, metadata)).status?.conditions, type),
    );

  before(async () => {
    // A shared cluster may have the stock CRDs already, and those that come first stay.
    cluster = await startCluster();
    await cluster.nodes.add({ name: 'node-1' });
    await switchTo(EXTENDED);
  });
  after(() => cluster?.stop());

  it('run a sidecar in every pod of an MPIJob, which still finishes', async () => {
    const { workload, pods } = await submit(MPIJOB, 3);
    expect(sidecarsOf(pods)).to.eql(['metrics', 'metrics', 'metrics']);
    for (const { spec } of pods) {
      // A kubelet ends a pod once these have exited, and stops the init containers that always restart.
      expect(spec.containers).to.have.length(1);
      expect(spec.initContainers[0].restartPolicy).to.equal('Always');
    }
    await cluster.nodes.finish(pods.find(({ metadata }) => metadata.name.includes('launcher')));
    await reaches(mpijob.resource, workload, 'Succeeded');
  });

  it('set a TrainJob up by the policy, with the default from its schema', async () => {
    const { namespace, workload, pods } = await submit(TRAINJOB, 2);
    for (const pod of pods)
      expect(envOf(pod)).to.include({
        MASTER_ADDR: 'tune-node-0-0.tune',
        MASTER_PORT: '29500',
        WORLD_SIZE: '2',
      });
    await cluster.nodes.finish(namespace);
    await reaches(trainJobs, workload, 'Complete');
  });

  it("refuse what the policy's schema and its checks refuse", async () => {
    const namespace = await cluster.createNamespace();
    const [runtime, trainJob] = await cluster.apply(TRAINJOB, { namespace });
    const metadata = { namespace, name: 'other' };
    const withPolicy = (mlPolicy) =>
      refusalOf(cluster.client.create(trainingRuntimes, { metadata, spec: { ...runtime.spec, mlPolicy } }));
    const withTrainer = (trainer) =>
      refusalOf(cluster.client.create(trainJobs, { metadata, spec: { ...trainJob.spec, trainer } }));
    expect(await withPolicy({ deepspeed: { port: 0 } })).to.include('spec.mlPolicy.deepspeed.port');
    expect(await withPolicy({ deepspeed: {}, torch: {} })).to.include('must set at most one policy');
    expect(await withTrainer({ numProcPerNode: 2 })).to.match(/numProcPerNode.*must be 1/);
    expect(await withTrainer({ env: [{ name: 'RANK', value: '0' }] })).to.include('must not set RANK');
  });

  it('are removed and installed with no running pod restarted, and reach the pods of the next resume', async () => {
    const [older, training] = [await submit(MPIJOB, 3), await submit(TRAINJOB, 2)];
    const patch = (kind, { workload }, spec) =>
      cluster.client.patch(kind, workload.metadata, { type: 'merge', body: { spec } });
    const expectUntouched = async (...runs) => {
      for (const { namespace, pods } of runs) {
        expect(uidsOf(await cluster.nodes.running(namespace, pods.length))).to.have.members(uidsOf(pods));
        expect(cluster.writes({ namespace }).filter(({ verb }) => verb === 'delete')).to.eql([]);
      }
    };

    // Workloads that start after a switch run only once those before them have been reconciled.
    await switchTo(PLAIN);
    const newer = await submit(MPIJOB, 3);
    expect(sidecarsOf(newer.pods)).to.eql([undefined, undefined, undefined]);
    const held = await cluster.createNamespace();
    const [, waiting] = await cluster.apply(TRAINJOB, { namespace: held });
    await eventually(async () =>
      (await cluster.events(waiting)).some(({ message }) => message.includes('which this operator lacks')),
    );
    await expectUntouched(older, training);

    await switchTo(EXTENDED);
    await submit(MPIJOB, 3);
    expect(envOf((await cluster.nodes.running(held, 2))[0])).to.include({ WORLD_SIZE: '2' });
    await expectUntouched(older, training, newer);

    await patch(mpijob.resource, newer, { runPolicy: { suspend: true } });
    await cluster.nodes.running(newer.namespace, 0);
    await patch(mpijob.resource, newer, { runPolicy: { suspend: false } });
    expect(sidecarsOf(await cluster.nodes.running(newer.namespace, 3))).to.eql([
      'metrics',
      'metrics',
      'metrics',
    ]);
  });
});
