import { PassThrough } from 'node:stream';
import {
  child,
  configMaps,
  type ConfigMap,
  definePlugin,
  defineResource,
  jobs,
  type KubeObject,
  parseJson,
  pods,
  schema,
  secrets,
} from '@coxswain/sdk';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import {
  EventRecorder,
  type EventReport,
  Informers,
  isAlreadyExists,
  isConflict,
  isNotFound,
  type KubeClient,
  LeaderElector,
} from '../src/index.ts';
import { afterTest, cleanUp, failureOf } from './support/helpers.ts';

const kindOf = (group: string, kind: string, clusterScoped = false) => ({
  group,
  version: 'v1',
  kind,
  plural: `${kind.toLowerCase()}s`,
  clusterScoped,
});

describe('the runtime on a real API server', () => {
  let client: KubeClient;
  let namespace: string;
  const createMap = (name: string, metadata = {}) =>
    client.create(configMaps, { metadata: { namespace, name, ...metadata } });
  const background = { propagation: 'Background' } as const;

  function startInformers() {
    const informers = new Informers(client, {
      namespaces: [namespace],
      backoff: { initialMs: 50, maxMs: 200 },
    });
    afterTest(() => informers.stop());
    return informers;
  }

  beforeEach(async () => {
    const cluster = await sharedCluster();
    client = cluster.client;
    namespace = await cluster.createNamespace('kube');
  });
  afterEach(cleanUp);

  it('creates, patches in every way, replaces and lists', async () => {
    const created = await createMap('one');
    const ref = created.metadata;
    expect(isAlreadyExists(await failureOf(createMap('one')))).to.be.true;
    await client.patch(configMaps, ref, { type: 'merge', body: { data: { a: '1' } } });
    await client.patch(configMaps, ref, { type: 'json', body: [{ op: 'add', path: '/data/b', value: '2' }] });
    await client.patch(configMaps, ref, { type: 'strategic', body: { data: { c: '3' } } });
    const body = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'one' }, data: { a: '4' } };
    const brief = await client.patch(
      configMaps,
      ref,
      { type: 'apply', body },
      { force: true, metadataOnly: true },
    );
    expect(brief).to.have.keys('apiVersion', 'kind', 'metadata').and.include({ kind: 'ConfigMap' });
    expect(isConflict(await failureOf(client.replace(configMaps, created)))).to.be.true;
    expect((await client.get(configMaps, ref))!.data).to.deep.equal({ a: '4', b: '2', c: '3' });

    await Promise.all([createMap('two'), createMap('three')]);
    const listed = await client.list(configMaps, { namespace, pageSize: 1, metadataOnly: true });
    expect(listed.map(({ kind, metadata }) => `${kind} ${metadata.name}`)).to.include.members([
      'ConfigMap one',
      'ConfigMap two',
      'ConfigMap three',
    ]);
  });

  it('neither patches nor deletes a namesake', async () => {
    const { metadata: old } = await createMap('one');
    expect(await client.delete(configMaps, old, background)).to.be.undefined;
    expect(await client.delete(configMaps, old, background)).to.be.undefined;
    const namesake = await createMap('one');
    expect(await client.delete(configMaps, old, background)).to.be.undefined;
    await failureOf(client.patch(configMaps, old, { type: 'merge', body: { data: { a: '1' } } }));
    await failureOf(
      client.patch(configMaps, old, {
        type: 'json',
        body: [{ op: 'add', path: '/data', value: { a: '1' } }],
      }),
    );
    await client.delete(configMaps, namesake.metadata, { ...background, dryRun: true });
    expect(await client.get(configMaps, old)).to.deep.equal(namesake);
  });

  it('tells an object that lingers from one that is gone', async () => {
    const held = await createMap('held', { finalizers: ['test.dev/hold'] });
    const spec = { schedulerName: 'none', containers: [{ name: 'main', image: 'none' }] };
    for (const metadataOnly of [false, true]) {
      const pod = await client.create(pods, { metadata: { namespace, name: 'unbound' }, spec });
      expect(await client.delete(pods, pod.metadata, { ...background, metadataOnly })).to.be.undefined;
      const lingering = await client.delete(configMaps, held.metadata, { ...background, metadataOnly });
      expect(lingering!.metadata.deletionTimestamp).to.be.a('string');
    }
  });

  it("keeps a Secret's data out of the refusal of a patch", async () => {
    const secret = await client.create(secrets, {
      metadata: { namespace, name: 'key' },
      data: { key: btoa('hunter2!') },
    });
    const error = await failureOf(
      client.patch(secrets, secret.metadata, { type: 'merge', body: { immutable: 'yes' } }),
    );
    expect(error.code).to.equal(422);
    expect(JSON.stringify([error.message, error.causes])).not.to.match(/hunter2|aHVudGVy/);
  });

  it('follows a selection, where losing the label is a delete', async () => {
    const labels = { chosen: 'yes' };
    const [one] = await Promise.all([createMap('one', { labels }), createMap('unchosen')]);
    const informer = startInformers().for(configMaps, { labelSelector: 'chosen=yes', metadataOnly: true });
    const changes: string[] = [];
    informer.changes$.subscribe(({ type, object }) =>
      changes.push(`${type} ${object.kind} ${object.metadata.name}`),
    );
    await informer.whenSynced();
    informer.recordWrite(await createMap('two', { labels }));
    expect(informer.get(namespace, 'two')!.metadata).not.to.have.property('managedFields');
    await client.patch(configMaps, one.metadata, { type: 'merge', body: { metadata: { labels: null } } });
    await eventually(() =>
      expect(changes).to.deep.equal(['added ConfigMap one', 'added ConfigMap two', 'deleted ConfigMap one']),
    );
    await informer.catchUp();
    expect(informer.list()).to.have.length(1);
  });

  it('waits for a CRD, and recovers when it is deleted and installed again', async () => {
    const gadgets = kindOf(`${namespace}.test.dev`, 'Gadget');
    const definitions = kindOf('apiextensions.k8s.io', 'CustomResourceDefinition', true);
    const informer = startInformers().for(gadgets);
    for (const name of ['first', 'second']) {
      await eventually(() => isNotFound(informer.lastError));
      const definition = await client.create(definitions, {
        metadata: { name: `gadgets.${gadgets.group}` },
        spec: {
          group: gadgets.group,
          scope: 'Namespaced',
          names: { kind: 'Gadget', plural: 'gadgets' },
          versions: [
            { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } },
          ],
        },
      });
      await eventually(() => client.create(gadgets, { metadata: { namespace, name } }));
      await eventually(() =>
        expect(informer.list().map(({ metadata }) => metadata.name)).to.deep.equal([name]),
      );
      await client.delete(definitions, definition.metadata, background);
    }
  });

  describe('Events', () => {
    let object: ConfigMap;
    const stored = async (group = '') =>
      (await client.list(kindOf(group, 'Event'), { namespace })) as (KubeObject & Record<string, any>)[];
    async function recordAll(...reports: Partial<EventReport>[]) {
      const errors: Error[] = [];
      const recorder = new EventRecorder(client, {
        instance: 'replica-1',
        onError: (error) => errors.push(error),
      });
      for (const report of reports) {
        recorder.record({
          object,
          severity: 'Warning',
          reason: 'Why',
          message: 'text',
          component: 'test',
          api: 'v1',
          ...report,
        });
        await recorder.flush();
      }
      expect(errors).to.be.empty;
    }
    beforeEach(async () => (object = await createMap('n'.repeat(253))));

    it('counts repeats in the core API', async () => {
      await recordAll({}, {}, {});
      const [event, ...others] = await stored();
      expect(others).to.be.empty;
      expect(event).to.deep.include({
        count: 3,
        source: { component: 'test' },
        reportingComponent: 'test',
        reportingInstance: '',
        eventTime: null,
      });
      expect(event!.involvedObject.uid).to.equal(object.metadata.uid);
    });

    it('counts repeats as a series in the events API, within its limits', async () => {
      const report = {
        api: 'events.k8s.io/v1',
        message: '日'.repeat(1000),
        reason: 'R'.repeat(200),
      } as const;
      await recordAll(report, report, report);
      const events = await stored('events.k8s.io');
      expect(events.map(({ series, note }) => [series.count, note])).to.deep.equal([
        [3, `${'日'.repeat(340)}...`],
      ]);
    });

    it('writes a standing warning once, even across a restart', async () => {
      await recordAll({ once: true }, { once: true });
      const before = await stored();
      await recordAll({ once: true });
      expect(await stored())
        .to.deep.equal(before)
        .and.have.length(1);
    });
  });

  it('elects one of several candidates, and another when it steps down', async () => {
    const timings = { leaseDurationMs: 600_000, renewDeadlineMs: 300_000, retryPeriodMs: 50 };
    const standing = new Map(
      ['a', 'b', 'c'].map((identity) => {
        const elector = new LeaderElector(client, { namespace, name: 'lock', identity, ...timings });
        afterTest(() => elector.release());
        return [elector, elector.acquire().then(() => elector)];
      }),
    );
    while (standing.size > 0) {
      const leader = await Promise.race(standing.values());
      expect([...standing.keys()].filter(({ isLeading }) => isLeading)).to.have.length(1);
      standing.delete(leader);
      await leader.release();
    }
    const lease: any = await client.get(kindOf('coordination.k8s.io', 'Lease'), { namespace, name: 'lock' });
    expect(lease.spec).to.include({ holderIdentity: '', leaseTransitions: 2 });
  });
});

describe('an operator on this runtime', () => {
  const deepText = `${'{"a":'.repeat(9000)}1234567890123456789${'}'.repeat(9000)}`;
  const nests = defineResource({
    group: 'nesting.test.dev',
    version: 'v1',
    kind: 'Nest',
    spec: schema.partial({
      suspend: schema.boolean(),
      image: schema.string(),
      free: schema.partial(
        {},
        { 'x-kubernetes-preserve-unknown-fields': true, 'x-kubernetes-map-type': 'atomic' },
      ),
    }),
    status: schema.partial({ jobs: schema.int32() }),
  });
  /** This is the one place in a Job where the API server stores any JSON. */
  const jobSpecWith = (fieldsV1, image = 'worker:1') => ({
    template: {
      metadata: { managedFields: [{ fieldsV1 }] },
      spec: { restartPolicy: 'Never', containers: [{ name: 'main', image }] },
    },
  });
  const plugin = definePlugin({
    resource: nests,
    owns: [jobs],
    suspension: { field: 'spec.suspend' },
    admission: { defaults: ({ spec }) => void (spec.image ??= 'worker:2') },
    children: ({ metadata: { name }, spec }) => [
      child(jobs, { name, build: () => ({ spec: jobSpecWith(spec.free, spec.image) }) }),
    ],
    status: (_nest, observed) => ({ jobs: observed.children(jobs).length }),
  });
  afterEach(cleanUp);

  it('starts among objects nested 9,000 deep, and runs, suspends and resumes such a workload', async () => {
    const cluster = await sharedCluster();
    const { client } = cluster;
    const namespace = await cluster.createNamespace('deep');
    const stranger = {
      apiVersion: 'batch/v1',
      kind: 'Job',
      metadata: { namespace, name: 'stranger', labels: { 'coxswain.dev/child': 'true' } },
      spec: { suspend: true, ...jobSpecWith(parseJson(deepText)) },
    };
    await client.create(jobs, stranger);
    await cluster.nodes.add({ name: 'deep' });
    const operator = await cluster.startOperator({ plugins: [plugin] });
    afterTest(() => operator.stop());

    const { metadata, spec } = await client.create(nests, {
      metadata: { namespace, name: 'deep' },
      spec: { free: parseJson(deepText) },
    });
    expect(spec.image).to.equal('worker:2');
    await cluster.nodes.running(namespace, 1);
    await eventually(async () => (await client.get(nests, metadata)).status?.jobs === 1);
    const job = await client.get(jobs, metadata);
    for (const suspend of [true, false]) {
      await client.patch(nests, metadata, { type: 'merge', body: { spec: { suspend } } });
      await cluster.nodes.running(namespace, suspend ? 0 : 1);
    }
    const stored = await client.requestText({ path: `/apis/batch/v1/namespaces/${namespace}/jobs/deep` });
    expect([stored.includes(deepText), stored.includes(job.metadata.uid)]).to.eql([true, true]);
  });

  it("logs the API server's warning once", async () => {
    const cluster = await sharedCluster();
    const namespace = await cluster.createNamespace('warned');
    let log = '';
    const stream = new PassThrough().on('data', (line) => (log += line));
    const build = () => {
      const spec = jobSpecWith({});
      spec.template.spec.nodeSelector = { 'beta.kubernetes.io/arch': 'amd64' };
      return { spec };
    };
    const children = () => ['one', 'two'].map((name) => child(jobs, { name, build }));
    const operator = await cluster.startOperator({
      plugins: [{ ...plugin, children }],
      namespaces: [namespace],
      log: { stream },
    });
    afterTest(() => operator.stop());
    const { metadata } = await cluster.client.create(nests, { metadata: { namespace, name: 'n' }, spec: {} });
    await eventually(async () => (await cluster.client.get(nests, metadata)).status?.jobs === 2);
    await operator.stop();
    expect(log.match(/The API server sent a warning.*beta.kubernetes.io\/arch/g)).to.have.length(1);
  });
});
