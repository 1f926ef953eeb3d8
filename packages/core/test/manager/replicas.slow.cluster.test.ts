import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { leases } from '../../src/base/operator-objects.ts';
import { buoyPlugin } from '../support/buoy.ts';
import { call } from '../support/http.ts';
import { failureOf, Harbour, probe } from './harbour.ts';

const metricsOf = async (operator) => (await probe(operator, '/metrics')).text;
const leads = async (operator) => /^leader_election_master_status.* 1$/m.test(await metricsOf(operator));
const hasPassed = async (operator) =>
  /^controller_runtime_reconcile_total.* [1-9]\d*$/m.test(await metricsOf(operator));

describe('replicas', () => {
  // The Lease outlasts any test, so a follower can only lead if it was handed back.
  const leaderElection = {
    leaseName: 'helm',
    leaseDurationSeconds: 600,
    renewDeadlineSeconds: 60,
    retryPeriodSeconds: 0.1,
  };
  afterEach(() => Harbour.closeAll());

  it('all admit, while one reconciles until it hands the Lease on', async () => {
    const harbour = await Harbour.open();
    const leader = await harbour.start({ leaderElection });
    await eventually(() => leads(leader));
    const follower = await harbour.start({
      leaderElection,
      settings: { [harbour.plugin.name]: { colour: 'blue' } },
    });

    const buoy = await eventually(async () => {
      const created = await harbour.create({});
      return created.spec.colour === 'blue' && created;
    });
    await harbour.reconciled(buoy);
    expect([await leads(follower), await hasPassed(follower)]).to.deep.equal([false, false]);

    await leader.stop();
    await leader.done;
    await harbour.reconciled(await harbour.create({}));
    expect(await leads(follower)).to.equal(true);
  });

  it('end when another takes their Lease', async () => {
    const harbour = await Harbour.open();
    const operator = await harbour.start({ leaderElection });
    await eventually(() => leads(operator));
    const body = { spec: { holderIdentity: 'usurper' } };
    await harbour.client.patch(
      leases,
      { namespace: harbour.namespace, name: 'helm' },
      { type: 'merge', body },
    );
    expect((await failureOf(operator.done)).message).to.contain('usurper has taken the Lease');
  });

  it('send no write that was decided before a pause longer than the renew deadline', async () => {
    const { children } = buoyPlugin();
    const harbour = await Harbour.open({
      admission: undefined,
      children(buoy) {
        // No timer can fire between this pause and the write, so only a check at the write can stop it.
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000);
        return children(buoy);
      },
    });
    await harbour.create({});
    const operator = harbour.launch({ leaderElection: { ...leaderElection, renewDeadlineSeconds: 3 } });
    expect((await failureOf(operator.done)).message).to.contain('was not renewed');
    const written = harbour.cluster.writes({ namespace: harbour.namespace }).map(({ resource }) => resource);
    expect([...new Set(written)]).to.deep.equal(['leases']);
  });

  it('can be stopped after any number of turns of their start, and close their ports', async () => {
    const harbour = await Harbour.open();
    for (const turns of [0, 3, 10, 30, 100, 300, 1000, 3000, 10_000]) {
      const operator = harbour.launch({ leaderElection });
      for (let turn = 0; turn < turns; turn++) await new Promise(setImmediate);
      await operator.stop();
      await operator.done;
      expect(Object.values(operator.ports).filter(Boolean)).to.deep.equal([]);
    }
  });

  it('turn unready and hand the Lease back, but serve webhooks until they have drained', async () => {
    const harbour = await Harbour.open();
    const operator = await harbour.start({ leaderElection, shutdown: { drainSeconds: 3 } });
    await eventually(() => leads(operator));
    const [ca, url] = [await harbour.caBundle(), `https://127.0.0.1:${operator.ports.webhooks}/`];
    const stopped = operator.stop();

    const [readiness, reply] = await Promise.all([
      probe(operator, '/readyz'),
      call(url, { ca, headers: { connection: 'keep-alive' } }),
    ]);
    expect(readiness.code).to.equal(503);
    expect(readiness.text).to.contain('[-]shutdown failed');
    expect(reply.headers.connection).to.equal('close');
    await stopped;
    expect(
      (await harbour.client.get(leases, { namespace: harbour.namespace, name: 'helm' })).spec
        .holderIdentity ?? '',
    ).to.equal('');
    expect((await failureOf(call(url, { ca }))).code).to.equal('ECONNREFUSED');
  });
});

describe('sharing the work out', () => {
  afterEach(() => Harbour.closeAll());

  it('by namespace gives each operator its own Lease, webhooks and workloads', async () => {
    const harbour = await Harbour.open();
    const [east, west, outside] = await Promise.all(
      ['east', 'west', 'outside'].map((name) => harbour.cluster.createNamespace(name)),
    );
    const shard = (namespace) =>
      harbour.start({
        leaderElection: true,
        namespaces: [namespace],
        settings: { [harbour.plugin.name]: { colour: namespace } },
      });
    const [, western] = await Promise.all([shard(east), shard(west)]);

    const stray = await harbour.create({}, { namespace: outside });
    const eastern = await harbour.create({}, { namespace: east });
    await harbour.reconciled(eastern);
    await eventually(() => leads(western));
    expect(await hasPassed(western)).to.equal(false);

    const last = await harbour.create({}, { namespace: west });
    await harbour.reconciled(last);
    expect([stray, eastern, last].map(({ spec }) => spec.colour)).to.deep.equal([undefined, east, west]);
    expect(harbour.cluster.requests({ namespace: outside })).to.deep.equal([]);
  });

  it('lets one process admit and another reconcile', async () => {
    const harbour = await Harbour.open();
    const { name } = harbour.plugin;
    const admitting = await harbour.start({ perPlugin: { [name]: { controller: false } } });
    const buoy = await harbour.create({});
    expect(buoy.spec.colour).to.equal('red');
    expect(
      harbour.cluster.requests({ verb: 'watch' }).filter(({ uri }) => uri.includes(harbour.kind.group)),
    ).to.deep.equal([]);

    const reconciling = await harbour.start({ perPlugin: { [name]: { webhooks: false, concurrency: 3 } } });
    await harbour.reconciled(buoy);
    expect(reconciling.ports).to.have.keys('health');
    expect(await metricsOf(reconciling)).to.contain(`max_concurrent_reconciles{controller="${name}"} 3`);
    expect(await hasPassed(admitting)).to.equal(false);
  });

  it('lets a plugin wait for its CRD, saying so, while the others run', async () => {
    const harbour = await Harbour.open();
    const late = buoyPlugin(`${harbour.namespace}-late`);
    const operator = await harbour.start({ plugins: [late, harbour.plugin] });
    const { code, text } = await probe(operator, '/readyz');
    expect(code).to.equal(200);
    expect(text).to.contain(`[+]${late.name} waiting`).and.contain(`buoys.${late.resource.group}`);
    await harbour.reconciled(await harbour.create({}));

    await harbour.install(late);
    await harbour.reconciled(await harbour.create({}, { kind: late.resource }), late.resource);
    expect((await probe(operator, '/readyz')).text).to.contain(`[+]${late.name} ok`);
  });
});
