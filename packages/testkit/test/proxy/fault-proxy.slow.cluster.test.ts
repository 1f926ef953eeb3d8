import { ConnectionError, Informers, KubeClient, loadConnection } from '@coxswain/kube';
import { configMaps } from '@coxswain/sdk';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { startFaultProxy } from '@coxswain/testkit/proxy';
import { expect } from 'chai';

describe('the fault proxy', () => {
  let cluster, proxy, client, informers, namespace, relists;

  before(async () => (cluster = await sharedCluster()));
  beforeEach(async () => {
    namespace = await cluster.createNamespace('proxy');
    proxy = await startFaultProxy(cluster);
    client = new KubeClient(await loadConnection({ kubeconfig: cluster.kubeconfig, server: proxy.url }));
    relists = 0;
    const backoff = { initialMs: 10, maxMs: 50 };
    informers = new Informers(client, { namespaces: [namespace], backoff, onRelist: () => relists++ });
  });
  afterEach(async () => {
    informers.stop();
    client.close();
    await proxy.stop();
  });

  const create = (name, options = {}) =>
    client.create(configMaps, { metadata: { namespace, name } }, options);
  const failureOf = (request) =>
    request.then(
      () => expect.fail('the request succeeded'),
      (error) => error,
    );
  const stored = async () =>
    (await cluster.client.list(configMaps, { namespace })).map(({ metadata }) => metadata.name);

  async function watching() {
    const informer = informers.for(configMaps);
    await informer.whenSynced();
    await create('first');
    await eventually(() => informer.get(namespace, 'first') !== undefined);
    return informer;
  }

  it('passes requests on and lists the writes among them', async () => {
    const { metadata } = await create('a');
    await client.get(configMaps, metadata);
    await failureOf(create('a'));
    await client.delete(configMaps, metadata, { propagation: 'Background' });
    expect(
      proxy.writes.map(({ verb, resource, name, code }) => `${verb} ${resource}/${name} ${code}`),
    ).to.eql(['create configmaps/a 201', 'create configmaps/a 409', 'delete configmaps/a 200']);
  });

  for (const [code, reason] of [
    [409, 'Conflict'],
    [500, 'InternalError'],
  ]) {
    it(`answers ${code} to the chosen request alone`, async () => {
      proxy.inject({ verb: 'create' }, { type: 'refuse', code }, { nth: 2 });
      await create('a');
      expect(await failureOf(create('b'))).to.include({ code, reason });
      await create('c');
      expect(await stored()).to.eql(['a', 'c']);
    });
  }

  it('names the time after which to retry', async () => {
    // A client retries a 500 only if it has this header.
    proxy.inject({}, { type: 'refuse', code: 500, retryAfterSeconds: 0 }, { times: 1 });
    proxy.inject({}, { type: 'refuse', code: 429, retryAfterSeconds: 0 }, { times: 2 });
    await create('a');
    expect(proxy.writes.map(({ code }) => code)).to.eql([500, 429, 429, 201]);
  });

  it('keeps a rule to its namespace, until it is removed', async () => {
    const other = await cluster.createNamespace('proxy');
    const injection = proxy.inject({ namespace }, { type: 'refuse', code: 403, message: 'not here' });
    await client.create(configMaps, { metadata: { namespace: other, name: 'a' } });
    expect((await failureOf(create('a'))).message).to.include('not here');
    injection.remove();
    await create('a');
    expect(injection.hits).to.equal(1);
  });

  it('answers nothing at all', async () => {
    proxy.inject({ verb: 'create' }, { type: 'ignore' });
    expect((await failureOf(create('a', { timeoutMs: 200 }))).message).to.include('did not answer');
    expect(await stored()).to.eql([]);
  });

  it('rewrites a body', async () => {
    proxy.inject(
      { verb: 'create' },
      { type: 'rewrite', rewrite: ({ body }) => ({ ...body, data: { é: '' } }) },
    );
    expect((await failureOf(create('a'))).message).to.include('data[é]');
  });

  it('loses the reply to a write that is stored', async () => {
    proxy.inject({ isWrite: true }, { type: 'lose-reply' }, { nth: 1 });
    expect(await failureOf(create('a'))).to.be.instanceOf(ConnectionError);
    expect(await stored()).to.eql(['a']);
  });

  it('lets nothing through from the n-th write until the client is dead', async () => {
    const dead = Promise.withResolvers();
    proxy.inject({ isWrite: true }, { type: 'kill', kill: () => dead.promise }, { nth: 2 });
    await create('a');
    expect(await failureOf(create('b'))).to.be.instanceOf(ConnectionError);
    expect(await failureOf(create('c'))).to.be.instanceOf(ConnectionError);
    dead.resolve();
    await eventually(() => create('d', { dryRun: true }));
    await create('d');
    expect(await stored()).to.eql(['a', 'b', 'd']);
  });

  it('can be unreachable for a while', async () => {
    await create('a');
    const reconnect = proxy.disconnect();
    expect(await failureOf(create('b'))).to.be.instanceOf(ConnectionError);
    reconnect();
    await eventually(() => create('c', { dryRun: true }));
    await create('c');
    expect(await stored()).to.eql(['a', 'c']);
  });

  it('passes requests on again after the API server has restarted', async () => {
    await create('a');
    await cluster.controlPlane.restartApiServer();
    await eventually(() => create('b', { dryRun: true }));
    await create('b');
    expect(await stored()).to.eql(['a', 'b']);
  });

  it('holds back the matching watches and no other', async () => {
    const held = await watching();
    const other = await cluster.createNamespace('proxy');
    const free = informers.for(configMaps, { namespace: other });
    await free.whenSynced();
    const release = proxy.holdWatches({ namespace });
    await create('late');
    await client.create(configMaps, { metadata: { namespace: other, name: 'later' } });
    await eventually(() => free.get(other, 'later') !== undefined);
    expect(held.get(namespace, 'late')).to.equal(undefined);
    release();
    await eventually(() => held.get(namespace, 'late') !== undefined);
  });

  for (const [end, lists] of [
    ['cutWatches', 0],
    ['expireWatches', 1],
  ]) {
    it(`${end} makes the client ${lists ? 'list again' : 'resume its watch'}`, async () => {
      const informer = await watching();
      const release = proxy.holdWatches();
      await create('dropped');
      expect(proxy[end]({ resource: 'configmaps' })).to.equal(1);
      release();
      await eventually(() => informer.get(namespace, 'dropped') !== undefined);
      expect(relists).to.equal(lists);
    });
  }
});
