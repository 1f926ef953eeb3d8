import { KubeClient, loadConnection } from '@coxswain/kube';
import { expect } from 'chai';
import { eventually, minimalCrd, sharedCluster, SimulatedKueue, type Cluster } from '../../src/index.ts';
import { INTEGRATIONS } from '../../src/kueue/integrations.ts';
import { startFaultProxy } from '../../src/proxy/index.ts';
import { podSpec } from '../support/fixtures.ts';

const [jobSets, mpiJobs, trainJobs] = INTEGRATIONS;
const QUEUED = { 'kueue.x-k8s.io/queue-name': 'team' };
const SPOT = {
  nodeSelector: { spot: 'true' },
  tolerations: [{ key: 'spot', operator: 'Exists' }],
  schedulingGates: [{ name: 'example.com/gate' }],
};
const template = () => ({
  metadata: { labels: { own: 'label' } },
  spec: podSpec({ nodeSelector: { own: 'selector' } }),
});
const replicatedJobs = () => [{ name: 'node', template: { spec: { template: template() } } }];

describe('the simulated Kueue', () => {
  let cluster: Cluster;
  let namespace: string;

  before(async () => {
    cluster = await sharedCluster();
    await cluster.installCrds(INTEGRATIONS.map((kind) => minimalCrd(kind)));
    await cluster.kueue.suspendNewWorkloads();
  });

  beforeEach(async () => {
    namespace = await cluster.createNamespace();
  });

  const create = (kind, spec, metadata: object = { labels: QUEUED }): Promise<any> =>
    cluster.client.create(kind, { metadata: { namespace, name: 'job', ...metadata }, spec });
  const read = (kind): Promise<any> => cluster.client.get(kind, { namespace, name: 'job' });
  const controlledBy = ({ apiVersion, kind, metadata: { name, uid } }) => ({
    ownerReferences: [{ apiVersion, kind, name, uid, controller: true }],
  });

  it('suspends a new workload only if it names a queue', async () => {
    expect((await create(jobSets, {})).spec).to.eql({ suspend: true });
    expect((await create(mpiJobs, {}, {})).spec).to.eql({});
  });

  for (const [kind, spec, podSet, templateOf] of [
    [
      jobSets,
      { replicatedJobs: replicatedJobs() },
      'node',
      (spec) => spec.replicatedJobs[0].template.spec.template,
    ],
    [
      mpiJobs,
      { mpiReplicaSpecs: { Worker: { template: template() } } },
      'worker',
      (spec) => spec.mpiReplicaSpecs.Worker.template,
    ],
  ] as const) {
    it(`admits and evicts a ${kind.kind} in one write each`, async () => {
      const created = await create(kind, spec);
      await cluster.kueue.admit(created, SPOT);
      const admitted = await read(kind);
      expect(admitted.metadata.generation).to.equal(2);
      expect(admitted.spec.runPolicy ?? admitted.spec).to.include({ suspend: false });
      const { metadata, spec: placed } = templateOf(admitted.spec);
      expect(placed).to.deep.include({ ...SPOT, nodeSelector: { own: 'selector', spot: 'true' } });
      expect(metadata.labels).to.include({
        own: 'label',
        'kueue.x-k8s.io/podset': podSet,
        'kueue.x-k8s.io/local-queue-name': 'team',
      });
      expect(metadata.annotations).to.have.keys('kueue.x-k8s.io/workload');

      await cluster.kueue.evict(created);
      const evicted = await read(kind);
      expect(evicted.metadata.generation).to.equal(3);
      expect(evicted.spec).to.eql(created.spec);
    });
  }

  it('admits and evicts a TrainJob in two writes each, the last once it is inactive', async () => {
    const created = await create(trainJobs, {});
    await create(jobSets, { replicatedJobs: replicatedJobs() }, controlledBy(created));
    const setActive = (active: number) =>
      cluster.client.patch(trainJobs, created.metadata, {
        type: 'merge',
        body: { status: { jobsStatus: [{ active }] } },
      });
    const patchedJobs = ({ spec }) => spec.runtimePatches[0].trainingRuntimeSpec.template.spec.replicatedJobs;

    await cluster.kueue.admit(created, SPOT);
    const admitted = await setActive(1);
    expect(admitted).to.nested.include({ 'metadata.generation': 4, 'spec.suspend': false });
    expect(patchedJobs(admitted)[0]).to.deep.nested.include({
      name: 'node',
      'template.spec.template.spec': SPOT,
    });

    const eviction = cluster.kueue.evict(created);
    await eventually(async () => (await read(trainJobs)).spec.suspend);
    expect(patchedJobs(await setActive(0))).to.have.length(1);
    await eviction;
    expect((await read(trainJobs)).spec).to.eql(created.spec);
  });

  it("tries a TrainJob's placement again after a denial, and after no other refusal", async () => {
    const created = await create(trainJobs, {});
    await create(jobSets, { replicatedJobs: replicatedJobs() }, controlledBy(created));
    const proxy = await startFaultProxy(cluster);
    const client = new KubeClient(
      await loadConnection({ kubeconfig: cluster.kubeconfig, server: proxy.url }),
    );
    const kueue = new SimulatedKueue(client);
    const refuseOnce = (verb, code) => proxy.inject({ verb }, { type: 'refuse', code }, { nth: 1 });
    try {
      refuseOnce('update', 422);
      expect(await kueue.admit(created, SPOT).catch((error) => error.code)).to.equal(422);
      refuseOnce('update', 403);
      await kueue.admit(created, SPOT);
      refuseOnce('patch', 403);
      await kueue.evict(created);
      expect(proxy.writes.map(({ code }) => code)).to.eql([422, 403, 200, 200, 200, 403, 200]);
    } finally {
      client.close();
      await proxy.stop();
    }
  });

  it('admits any other kind through the JobSet that it controls', async () => {
    const sweeps = { group: 'example.com', version: 'v1', kind: 'Sweep', plural: 'sweeps' };
    await cluster.installCrds([minimalCrd(sweeps)]);
    const sweep = await create(sweeps, {});
    await create(jobSets, { replicatedJobs: replicatedJobs() }, { labels: QUEUED, ...controlledBy(sweep) });
    await cluster.kueue.admit(sweep, SPOT);
    expect((await read(jobSets)).spec.suspend).to.equal(false);
    expect(await read(sweeps)).to.eql(sweep);
  });

  it('counts the pods that run at once', async () => {
    const replicatedJobs = [
      { name: 'a', replicas: 2, template: { spec: { parallelism: 5, completions: 3 } } },
      { name: 'b', template: { spec: {} } },
    ];
    const mpiReplicaSpecs = { Launcher: {}, Worker: { replicas: 4 } };
    expect(await cluster.kueue.podCount(await create(jobSets, { replicatedJobs }))).to.equal(7);
    expect(await cluster.kueue.podCount(await create(mpiJobs, { mpiReplicaSpecs }))).to.equal(5);
  });

  it('refuses a placement that contradicts the template', async () => {
    const created = await create(jobSets, { replicatedJobs: replicatedJobs() });
    const failure = await cluster.kueue.admit(created, { nodeSelector: { own: 'other' } }).catch(String);
    expect(failure).to.include('node selector own is "selector", not "other"');
    expect((await read(jobSets)).spec).to.eql(created.spec);
  });
});
