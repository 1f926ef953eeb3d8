import { PassThrough } from 'node:stream';
import { clone, jobs, secrets, setPath } from '@coxswain/sdk';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { clusterRuntimes, plugins, runtime, samples } from './support/samples.ts';

const [jobSet, mpiJob, trainJob, pathwaysJob] = samples;
const runtimes = trainJob.plugin.companions.find(({ kind }) => !kind.clusterScoped).kind;

describe('a tenant of the four built-in kinds', () => {
  let cluster, client, operator, namespace, neighbour;
  let log = '';

  before(async () => {
    cluster = await sharedCluster();
    client = cluster.client;
    const stream = new PassThrough().on('data', (text) => (log += text));
    operator = await cluster.startOperator({ plugins, log: { level: 'debug', stream } });
    await client.create(clusterRuntimes, runtime);
  });
  beforeEach(async () => {
    [namespace, neighbour] = [await cluster.createNamespace(), await cluster.createNamespace()];
  });
  after(() => operator.stop());

  function submit({ plugin, spec }, edits = {}) {
    const edited = clone(spec);
    for (const [field, value] of Object.entries(edits)) setPath(edited, field.split('.'), value);
    return client.create(plugin.resource, { metadata: { namespace, name: plugin.name }, spec: edited });
  }
  const refusalOf = (request) =>
    request.then(
      () => expect.fail('it was accepted'),
      (error) => error.message,
    );
  const jobNamed = (name) => eventually(async () => (await client.get(jobs, { namespace, name })) ?? false);

  it('cannot send a child into another namespace through a template', async () => {
    const metadata = { namespace: neighbour };
    await submit(jobSet, { 'replicatedJobs.0.template.metadata': metadata });
    await submit(mpiJob, { 'mpiReplicaSpecs.Worker.template.metadata': metadata });
    await Promise.all(['jobset-w-1', 'mpijob-launcher'].map(jobNamed));
    expect(cluster.writes({ namespace, resource: 'pods' })).to.have.length(1);
    expect(cluster.requests({ namespace: neighbour })).to.eql([]);
  });

  it("cannot read another namespace's runtime, by its name or by a path", async () => {
    await client.create(runtimes, { ...runtime, metadata: { namespace: neighbour, name: 'theirs' } });
    for (const name of ['theirs', `../../${neighbour}/trainingruntimes/theirs`]) {
      const refusal = await refusalOf(submit(trainJob, { runtimeRef: { kind: 'TrainingRuntime', name } }));
      expect(refusal).to.contain('spec.runtimeRef');
    }
    expect(cluster.requests({ namespace: neighbour })).to.eql([]);
  });

  it("cannot pass an object off as the child of another namespace's workload", async () => {
    await submit(jobSet);
    const real = await jobNamed('jobset-w-0');
    const { name, labels, annotations, ownerReferences } = real.metadata;
    // The finalizer keeps the garbage collector from ending the pretence.
    const metadata = {
      namespace: neighbour,
      name,
      labels,
      annotations,
      ownerReferences,
      finalizers: ['example.com/stay'],
    };
    await client.create(jobs, {
      metadata,
      spec: { ...jobSet.spec.replicatedJobs[0].template.spec, suspend: true },
    });
    await client.delete(jobs, real.metadata, { propagation: 'Background' });
    await eventually(async () => (await jobNamed(name)).metadata.uid !== real.metadata.uid);
    expect(cluster.requests({ namespace: neighbour })).to.eql([]);
  });

  it("cannot take over another's Secret by naming a workload after it", async () => {
    const theirs = await client.create(secrets, {
      metadata: { namespace, name: 'mpijob-ssh' },
      stringData: { a: 'b' },
    });
    const workload = await submit(mpiJob);
    await eventually(async () =>
      (await cluster.events(workload)).some(({ reason }) => reason === 'ErrResourceExists'),
    );
    expect(await client.get(secrets, theirs.metadata)).to.eql(theirs);
    expect(cluster.writes({ namespace, resource: 'pods' })).to.eql([]);
  });

  it('finds no private key in a log line, an Event, a status or a record', async () => {
    const workload = await submit(mpiJob);
    await jobNamed('mpijob-launcher');
    await eventually(async () => (await cluster.events(workload)).length > 0);
    const { data, metadata } = await client.get(secrets, { namespace, name: 'mpijob-ssh' });
    const shown = JSON.stringify([
      log,
      metadata,
      await cluster.events(workload),
      await client.get(mpiJob.plugin.resource, workload.metadata),
    ]);
    const encoded = data['ssh-privatekey'];
    expect(log).to.contain('Controller started');
    expect(shown).not.to.contain(encoded.slice(60, 100));
    expect(shown).not.to.contain(Buffer.from(encoded, 'base64').toString().split('\n')[1]);
  });

  const HUGE = 2147483647;
  for (const [sample, edit, field] of [
    [jobSet, 'replicatedJobs.0.replicas', 'spec.replicatedJobs'],
    [trainJob, 'trainer.numNodes', 'numNodes'],
  ]) {
    it(`is refused a ${sample.plugin.resource.kind} of ${HUGE} pods, by field`, async () => {
      expect(await refusalOf(submit(sample, { [edit]: HUGE }))).to.contain(field);
    });
  }
  for (const [sample, edit, field] of [
    [mpiJob, 'mpiReplicaSpecs.Worker.replicas', 'replicas'],
    [pathwaysJob, 'workers.0.numSlices', 'numSlices'],
  ]) {
    it(`is told why a ${sample.plugin.resource.kind} of ${HUGE} pods gets no child`, async () => {
      const { metadata } = await submit(sample, { [edit]: HUGE });
      await eventually(async () => {
        const { status } = await client.get(sample.plugin.resource, metadata);
        expect(status.conditions.map(({ message }) => message).join()).to.contain(field);
      });
      expect(
        cluster
          .writes({ namespace, verb: 'create' })
          .filter(({ resource }) => !['events', 'workloadhistories'].includes(resource)),
      ).to.eql([]);
    });
  }
});
