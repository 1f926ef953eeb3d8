import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { configMaps, resourceFromCrd, schema, services } from '@coxswain/sdk';
import { eventually, sharedCluster, startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { issueAuthority, issueServing } from '../../src/certificates/issue.ts';
import { crdOf, installOf, startOperator } from '../../src/index.ts';
import { customResourceDefinitions as crds } from '../../src/plugin/crd.ts';
import { capturedLog } from '../support/buoy.ts';
import { kiteAdmission, kitePlugin, kites, kiteVersions } from '../support/kite.ts';
import { failureOf, probe } from './harbour.ts';

describe('a kind with two versions', () => {
  const cleanUps = [];
  let cluster, client, namespace, v1, v1alpha1, name;

  async function enter(chosen) {
    cluster = chosen;
    client = cluster.client;
    namespace = await cluster.createNamespace('kite');
    ({ v1, v1alpha1 } = kiteVersions(namespace));
    name = `kites.${v1.group}`;
  }

  beforeEach(async () => enter(await sharedCluster()));

  afterEach(async () => {
    // With no operator to convert it, the kind would hold up the garbage collector of later tests.
    await cluster.kubectl('delete', 'crd', name, '--ignore-not-found');
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  });

  const createOld = (spec) => client.create(v1alpha1, { metadata: { namespace, name: 'red' }, spec });
  const childNamed = (name) => eventually(() => client.get(configMaps, { namespace, name }).then(Boolean));
  const storedCrd = () => client.get(crds, { name });
  const storedAsOld = () => kitePlugin(namespace, { resource: kites(namespace, { storage: true }) });

  async function startInTestkit(plugin) {
    const operator = await cluster.startOperator({ plugins: [plugin], operatorNamespace: namespace });
    cleanUps.push(() => operator.stop());
    return operator;
  }

  async function applyCrd(resource, ...flags) {
    const file = `${cluster.kubeconfig}-${namespace}.json`;
    await writeFile(file, JSON.stringify(await crdOf(resource)));
    return cluster.kubectl('apply', '--server-side', `--filename=${file}`, ...flags);
  }

  function launch(options) {
    const log = capturedLog();
    const operator = startOperator({
      kubeconfig: cluster.operatorKubeconfig,
      operatorNamespace: namespace,
      leaderElection: false,
      health: { address: '127.0.0.1:0' },
      shutdown: { drainSeconds: 0 },
      log,
      ...options,
    });
    cleanUps.push(() => operator.stop());
    return { operator, lines: log.lines };
  }

  it("is applied, admitted, scaled and read in either, and reconciled in the plugin's", async () => {
    await startInTestkit(kitePlugin(namespace, { admission: kiteAdmission }));
    const file = `${cluster.kubeconfig}-${namespace}.json`;
    const apply = async (metres) => {
      const manifest = {
        apiVersion: `${v1.group}/v1alpha1`,
        kind: 'Kite',
        metadata: { name: 'red' },
        spec: { metres },
      };
      await writeFile(file, JSON.stringify(manifest));
      return (await cluster.apply(file, { namespace }))[0];
    };
    expect((await apply(12)).spec).to.eql({ metres: 12, colour: 'red' });
    await eventually(async () => (await client.get(v1alpha1, { namespace, name: 'red' })).status?.seen === 1);
    await apply(13);
    await childNamed('red-13');
    expect((await failureOf(apply(101))).message)
      .to.include('spec.line.length')
      .and.to.include('is too long');

    await cluster.kubectl('scale', `${name}/red`, '--replicas=5', `--namespace=${namespace}`);
    await childNamed('red-5');
    expect((await client.list(v1alpha1, { namespace }))[0].spec.metres).to.equal(5);
    expect((await failureOf(createOld({ metres: 1, colour: 'torn' }))).message).to.include(
      'a torn kite cannot fly',
    );
  });

  it('is scaled within the limits of its schema, and past those of its admission', async () => {
    const line = schema.object({ length: schema.int64({ maximum: 200 }) });
    const resource = { ...kites(namespace), spec: schema.object({ line, colour: schema.string() }) };
    await startInTestkit(kitePlugin(namespace, { resource, admission: kiteAdmission }));
    const spec = { line: { length: 1 }, colour: 'red' };
    await client.create(v1, { metadata: { namespace, name: 'red' }, spec });
    const scale = (count) => cluster.kubectl('scale', `${name}/red`, `--replicas=${count}`, '-n', namespace);
    await scale(150);
    await childNamed('red-150');
    expect((await failureOf(scale(201))).message).to.include('less than or equal to 200');
  });

  it('is taken up again by an operator at another port, with objects stored in the older one', async () => {
    const first = await startInTestkit(storedAsOld());
    await createOld({ metres: 1 });
    await first.stop();
    await startInTestkit(storedAsOld());
    await client.patch(
      v1,
      { namespace, name: 'red' },
      { type: 'merge', body: { spec: { line: { length: 2 } } } },
    );
    await childNamed('red-2');
  });

  it('is converted once its CRD is installed, after the operator started', async () => {
    const plugin = kitePlugin(namespace);
    await launch({ plugins: [plugin], webhook: { url: 'https://127.0.0.1:0' } }).operator.ready;
    await client.create(crds, await crdOf(plugin.resource));
    await eventually(() => createOld({ metres: 4 }));
    await childNamed('red-4');
  });

  it('goes back to one version after the patch in the manual, and forward again', async () => {
    const manual = await readFile(new URL('../../../../docs/plugins/resources.md', import.meta.url), 'utf8');
    const [, patch] = /--type=json --patch='([^']+)'/.exec(manual);
    await applyCrd(v1alpha1);
    await eventually(() => createOld({ metres: 9 }));
    const plugin = storedAsOld();
    await applyCrd(plugin.resource);
    await launch({ plugins: [plugin], webhook: { url: 'https://127.0.0.1:0' } }).operator.ready;
    await childNamed('red-9');
    expect((await failureOf(applyCrd(v1alpha1))).message).to.include('spec.conversion');

    await cluster.kubectl('patch', 'crd', name, '--type=json', `--patch=${patch}`);
    await applyCrd(v1alpha1);
    const { versions, conversion } = (await storedCrd()).spec;
    expect([versions.map((each) => each.name), conversion]).to.eql([['v1alpha1'], { strategy: 'None' }]);
    const [kite] = await eventually(() => client.list(v1alpha1, { namespace }));
    expect(kite.spec).to.eql({ metres: 9 });
    await applyCrd(plugin.resource, '--force-conflicts', '--dry-run=server');
  });

  it('cannot go back to one version once the new one is stored', async () => {
    await applyCrd(v1alpha1);
    await applyCrd(kites(namespace));
    expect((await failureOf(applyCrd(v1alpha1))).message).to.include('status.storedVersions');
  });

  it('is installed by the testkit when an install leaves it to its owner', async () => {
    const resource = resourceFromCrd(await crdOf({ ...v1, categories: [namespace] }), {
      installedBy: 'owner',
    });
    await startInTestkit(kitePlugin(namespace, { resource }));
    await client.create(v1, { metadata: { namespace, name: 'red' }, spec: { line: { length: 6 } } });
    await childNamed('red-6');
    expect((await storedCrd()).spec.names.categories).to.eql([namespace]);
  });

  it('is served behind a Service that waits for readiness, with the rights of an install', async () => {
    // Only without that routing does the API server follow an ExternalName.
    await enter(await startCluster({ apiServerFlags: ['--enable-aggregator-routing=false'] }));
    cleanUps.push(() => cluster.stop());
    // An object is stored before the first replica starts, so its cache cannot fill without a conversion.
    await client.create(crds, await crdOf(v1alpha1));
    await eventually(() => createOld({ metres: 7 }));

    const ready = Promise.withResolvers();
    const gate = createServer(async (socket) => {
      const upstream = connect(await ready.promise, '127.0.0.1');
      for (const each of [socket, upstream]) each.on('error', () => each.destroy());
      socket.pipe(upstream).pipe(socket);
    });
    await once(gate.listen(0, '127.0.0.1'), 'listening');
    cleanUps.push(() => void gate.close());
    const spec = { type: 'ExternalName', externalName: 'localhost' };
    await client.create(services, { metadata: { namespace, name: namespace }, spec });

    const webhook = { servicePort: gate.address().port };
    const options = { plugins: [storedAsOld()], name: namespace, operatorNamespace: namespace, webhook };
    const install = await installOf({ operator: options, image: 'unused', configurationFile: () => '' });
    const items = [...install.crds, ...install.operator.filter(({ kind }) => /Role|Account/.test(kind))];
    const file = `${cluster.kubeconfig}-${namespace}.json`;
    await writeFile(file, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
    await cluster.apply(file);
    const kubeconfig = JSON.parse(await cluster.kubectl('config', 'view', '--raw', '--output=json'));
    kubeconfig.users[0].user = {
      token: (await cluster.kubectl('create', 'token', namespace, '-n', namespace)).trim(),
    };
    await writeFile(`${file}.kubeconfig`, JSON.stringify(kubeconfig));

    const { operator, lines } = launch({
      ...options,
      kubeconfig: `${file}.kubeconfig`,
      webhook: { ...webhook, manage: 'caBundle', address: '127.0.0.1:0' },
    });
    await eventually(async () => (await probe(operator, '/readyz')).code === 200);
    ready.resolve(operator.ports.webhooks);
    await childNamed('red-7');

    const { clientConfig } = (await storedCrd()).spec.conversion.webhook;
    const body = { spec: { conversion: { webhook: { clientConfig: { caBundle: null } } } } };
    await client.patch(crds, { name }, { type: 'merge', body });
    await eventually(async () =>
      expect((await storedCrd()).spec.conversion.webhook.clientConfig).to.eql(clientConfig),
    );
    expect(lines.join()).not.to.match(/customresourcedefinitions.* is forbidden/);
  });

  it('leaves a CRD that calls another operator alone, and says so', async () => {
    const plugin = kitePlugin(namespace);
    const { spec } = await client.create(crds, await crdOf(plugin.resource));
    const { operator, lines } = launch({
      plugins: [plugin],
      webhook: { manage: 'caBundle', address: '127.0.0.1:0' },
    });
    await operator.ready;
    expect(lines.join()).to.include('sends its conversions to Service coxswain-system/coxswain');
    expect((await storedCrd()).spec).to.eql(spec);
  });

  it('asks nothing of the CRD when something else sees to certificates', async () => {
    const certDir = await mkdtemp(join(tmpdir(), 'coxswain-kite-'));
    cleanUps.push(() => rm(certDir, { recursive: true }));
    const authority = await issueAuthority(new Date());
    const { cert, key } = await issueServing(authority, ['127.0.0.1'], new Date());
    await Promise.all([writeFile(join(certDir, 'tls.crt'), cert), writeFile(join(certDir, 'tls.key'), key)]);
    const plugin = kitePlugin(namespace);
    const earlier = cluster.requests().length;
    const { operator } = launch({
      plugins: [plugin],
      webhook: { manage: 'none', certDir, address: '127.0.0.1:0' },
    });
    await operator.ready;

    const crd = await crdOf(plugin.resource);
    const url = `https://127.0.0.1:${operator.ports.webhooks}/convert/${name}`;
    crd.spec.conversion.webhook.clientConfig = { url, caBundle: btoa(authority.cert) };
    await client.create(crds, crd);
    await eventually(() => createOld({ metres: 8 }));
    await childNamed('red-8');
    expect(JSON.stringify(cluster.requests().slice(earlier))).not.to.include('customresourcedefinitions');
  });
});
