import { readFile, writeFile } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { configMaps, defineResource, jobs } from '@coxswain/sdk';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { parse } from 'yaml';
import { processPermissionsOf } from '../../src/index.ts';
import { leases } from '../../src/controller/predecessor-lease.ts';
import { fleetPlugin, fleets } from '../support/fleet.ts';

const barges = defineResource({ ...fleets, kind: 'Barge', plural: 'barges' });
const bystander = fleetPlugin({ resource: barges });

describe('a plugin that replaces another operator', () => {
  let cluster, namespace, elsewhere, plugin, running, log, renewals;

  const microTime = (date) => date.toISOString().replace('Z', '000Z');
  const predecessor = () => ({
    name: 'the old operator',
    version: 'v1',
    lease: `lock-${namespace}`,
    image: 'old',
  });
  const leaseRef = () => ({ namespace: elsewhere, name: plugin.replaces.lease });
  const hold = (spec) =>
    cluster.client.create(leases, { metadata: leaseRef(), spec: { holderIdentity: 'old-1', ...spec } });
  const editLease = (spec) => cluster.client.patch(leases, leaseRef(), { type: 'merge', body: { spec } });
  const submit = (name, kind = fleets) =>
    cluster.client.create(kind, { metadata: { namespace, name }, spec: { jobs: 0 } });
  const isReconciled = async (name) =>
    (await cluster.client.get(configMaps, { namespace, name })) !== undefined;
  const readiness = () => fetch(`http://127.0.0.1:${running.operator.ports.health}/readyz`);

  async function start(options) {
    const stream = new PassThrough().on('data', (text) => (log += text));
    running = await cluster.startOperator({
      plugins: [plugin, bystander],
      namespaces: [namespace],
      log: { stream },
      ...options,
    });
  }

  /** A workload of the other plugin is submitted later, so the operator has had its chance by the time that one is done. */
  async function expectUntouched(name) {
    await submit(name);
    await submit(`after-${name}`, barges);
    await eventually(() => isReconciled(`after-${name}`));
    expect(cluster.writes({ namespace, name })).to.eql([]);
  }

  beforeEach(async () => {
    cluster = await sharedCluster();
    [namespace, elsewhere] = await Promise.all([cluster.createNamespace(), cluster.createNamespace()]);
    plugin = fleetPlugin({
      recognizes: (_fleet, { metadata }) => metadata.name === 'made-by-the-old-operator',
      replaces: { ...predecessor(), namespaces: [elsewhere] },
    });
    log = '';
  });

  afterEach(async () => {
    clearInterval(renewals);
    await running?.stop();
  });

  it('waits for a Lease in a namespace that it does not serve, says why, and starts when it is released', async () => {
    await hold({ leaseDurationSeconds: 3600 });
    await start();
    await expectUntouched('early');
    const reason = `the old operator to stop: old-1 holds its Lease ${elsewhere}/lock-${namespace}`;
    const reply = await readiness();
    expect(reply.status).to.equal(200);
    expect(await reply.text()).to.include(`fleet waiting: ${reason}`);
    expect(log).to.include(`Waiting for ${reason}`);

    await editLease({ holderIdentity: '' });
    await eventually(() => isReconciled('early'));
  });

  it('waits for a Lease that is renewed by a slow clock, and starts once the renewals end', async () => {
    const renew = () => ({ renewTime: microTime(new Date(Date.now() - 86_400_000)) });
    await hold({ leaseDurationSeconds: 4, ...renew() });
    let renewed = 0;
    renewals = setInterval(() => editLease(renew()).then(() => renewed++), 250);
    await start();
    const atStart = renewed;
    await eventually(() => renewed > atStart + 20);
    await expectUntouched('early');

    clearInterval(renewals);
    await eventually(() => isReconciled('early'));
  });

  it('does not wait out the duration of a Lease that was abandoned long ago', async () => {
    await hold({ leaseDurationSeconds: 3600, renewTime: microTime(new Date(0)) });
    await start();
    await submit('early');
    await eventually(() => isReconciled('early'));
  });

  it('stops when the other operator comes back, and catches up when that has gone again', async () => {
    await start();
    await submit('first');
    await eventually(() => isReconciled('first'));

    const lease = await hold({ leaseDurationSeconds: 3600 });
    await eventually(() => log.includes('holds its Lease'));
    await expectUntouched('second');

    await cluster.client.delete(leases, lease.metadata, { propagation: 'Background' });
    await eventually(() => isReconciled('second'));
  });

  it("runs when it elects its own leader with the other operator's Lease", async () => {
    await start({ leaderElection: { leaseName: plugin.replaces.lease, leaseNamespace: elsewhere } });
    await eventually(() => cluster.client.get(leases, leaseRef()).then(Boolean));
    await submit('first');
    await eventually(() => isReconciled('first'));
    expect(log).not.to.include('holds its Lease');
  });

  describe("with a Lease outside the other operator's own namespaces", () => {
    beforeEach(() => {
      plugin = fleetPlugin({
        recognizes: (_fleet, { metadata }) => metadata.name === 'made-by-the-old-operator',
        replaces: predecessor(),
      });
    });
    const submitThere = (name, spec) =>
      cluster.client.create(fleets, { metadata: { namespace: elsewhere, name }, spec });
    const warned = (fleet) =>
      eventually(
        async () => (await cluster.events(fleet)).find(({ reason }) => reason === 'LeaseHeld') ?? false,
      );

    it('runs on in the namespaces that it serves, and logs the setting', async () => {
      await hold({ leaseDurationSeconds: 86_400 });
      await start();
      await submit('first');
      await eventually(() => isReconciled('first'));
      expect(log).to.include(`add ${elsewhere} to upstreamNamespaces`);
      expect(await (await readiness()).text()).not.to.include('waiting');
    });

    it("leaves that namespace's workloads alone and tells them why, but obeys a suspend there", async () => {
      await start({ namespaces: [namespace, elsewhere] });
      const started = await submitThere('started', {
        template: { spec: { restartPolicy: 'Never', containers: [{ name: 'main', image: 'example' }] } },
      });
      const jobThere = async () => (await cluster.client.list(jobs, { namespace: elsewhere }))[0];
      const activeThere = async () => (await cluster.client.get(fleets, started.metadata)).status.active;
      await eventually(async () => expect(await activeThere()).to.equal(1));

      const lease = await hold({ leaseDurationSeconds: 86_400 });
      expect((await warned(started)).message).to.include(`${elsewhere}/lock-${namespace}`);
      await warned(await submitThere('later', { jobs: 0 }));
      await submit('first');
      await eventually(() => isReconciled('first'));
      await cluster.client.patch(fleets, started.metadata, {
        type: 'merge',
        body: { spec: { suspend: true } },
      });
      await eventually(async () => expect((await jobThere()).spec.suspend).to.equal(true));
      // A queue frees the quota only once it reads this.
      await eventually(async () => expect(await activeThere()).to.equal(0));
      expect(cluster.writes({ namespace: elsewhere, name: 'later' })).to.eql([]);

      await cluster.client.delete(leases, lease.metadata, { propagation: 'Background' });
      await eventually(() =>
        cluster.client.get(configMaps, { namespace: elsewhere, name: 'later' }).then(Boolean),
      );
    });

    it('does not fight the operator there over the status of a suspended workload', async () => {
      await hold({ leaseDurationSeconds: 86_400 });
      await start({ namespaces: [elsewhere], concurrency: 1 });
      const { metadata } = await submitThere('paused', { suspend: true, jobs: 0 });
      const active = async () => (await cluster.client.get(fleets, metadata)).status?.active;
      await eventually(async () => expect(await active()).to.equal(0));

      const theirs = { type: 'merge', body: { status: { active: null } } };
      await cluster.client.patch(fleets, metadata, theirs, { subresource: 'status' });
      // There is one worker, so the first workload has had its turn once a later one has.
      await warned(await submitThere('later', { jobs: 0 }));
      expect(await active()).to.equal(undefined);
    });

    it('takes over the children that were made there while the Lease was held', async () => {
      await submitThere('earlier', { jobs: 0 });
      await start({ namespaces: [elsewhere] });
      await eventually(() =>
        cluster.client.get(configMaps, { namespace: elsewhere, name: 'earlier' }).then(Boolean),
      );
      const lease = await hold({ leaseDurationSeconds: 86_400 });
      await eventually(() => log.includes('upstreamNamespaces'));
      const { apiVersion, kind, metadata } = await submitThere('theirs', { jobs: 0 });
      const ownerReferences = [
        { apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true },
      ];
      const made = { namespace: elsewhere, name: 'made-by-the-old-operator' };
      await cluster.client.create(configMaps, { metadata: { ...made, ownerReferences } });

      await cluster.client.delete(leases, lease.metadata, { propagation: 'Background' });
      await eventually(async () =>
        expect((await cluster.client.get(configMaps, made)).metadata.labels).to.have.property(
          'coxswain.dev/child',
        ),
      );
    });

    it('waits everywhere if the administrator names that namespace', async () => {
      await hold({ leaseDurationSeconds: 86_400 });
      await start({ upstreamNamespaces: [elsewhere] });
      await expectUntouched('early');
    });
  });

  describe('with limited permissions', () => {
    const rbac = (kind) => ({
      group: 'rbac.authorization.k8s.io',
      version: 'v1',
      kind,
      plural: `${kind.toLowerCase()}s`,
      clusterScoped: true,
    });

    async function startWith(leaseRules) {
      const rules = [
        { apiGroups: ['', 'batch', fleets.group], resources: ['*'], verbs: ['*'] },
        ...leaseRules,
      ];
      const metadata = { name: namespace };
      await cluster.client.create(rbac('ClusterRole'), { metadata, rules });
      const roleRef = { kind: 'ClusterRole', name: namespace };
      await cluster.client.create(rbac('ClusterRoleBinding'), {
        metadata,
        roleRef,
        subjects: [{ kind: 'ServiceAccount', namespace, name: 'default' }],
      });
      const as = `--as=system:serviceaccount:${namespace}:default`;
      await eventually(() => cluster.kubectl('auth', 'can-i', 'list', 'pods', '--all-namespaces', as));

      const kubeconfig = `${cluster.kubeconfig}-${namespace}`;
      const config = parse(await readFile(cluster.kubeconfig, 'utf8'));
      config.users[0].user = {
        token: (await cluster.kubectl('create', 'token', 'default', '-n', namespace)).trim(),
      };
      await writeFile(kubeconfig, JSON.stringify(config));
      await start({ kubeconfig });
    }

    it('sees the Lease with the rule that an installation is given', async () => {
      await hold({ leaseDurationSeconds: 3600 });
      await startWith(processPermissionsOf({ plugins: [plugin], leaderElection: false }));
      await eventually(() => log.includes('holds its Lease'));
    });

    it('runs, with a warning, when it may not look', async () => {
      await startWith([]);
      await submit('first');
      await eventually(() => isReconciled('first'));
      expect(log).to.include('Cannot tell whether the old operator runs');
    });
  });
});
