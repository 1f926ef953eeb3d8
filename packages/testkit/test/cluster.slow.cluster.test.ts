import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiError, KubeClient, loadConnection } from '@coxswain/kube';
import { configMaps, definePlugin, defineResource, pods, schema } from '@coxswain/sdk';
import { expect } from 'chai';
import { eventually, minimalCrd, sharedCluster, startCluster, type Cluster } from '../src/index.ts';
import { pod } from './support/fixtures.ts';

describe('a test cluster', () => {
  let cluster: Cluster;
  let namespace: string;

  before(async () => {
    cluster = await sharedCluster();
    namespace = await cluster.createNamespace();
  });

  it('runs the Kubernetes version that the setting names', async () => {
    const { gitVersion } = await cluster.client.request({ path: '/version' });
    expect(gitVersion).to.include(`v${process.env.KUBERNETES_VERSION ?? '1.34'}`);
  });

  it("records the operator's requests and nobody else's", async () => {
    const operator = new KubeClient(await loadConnection({ kubeconfig: cluster.operatorKubeconfig }));
    await cluster.client.create(configMaps, { metadata: { namespace, name: 'by-admin' } });
    await operator.get(configMaps, { namespace, name: 'by-admin' });
    await operator.create(configMaps, { metadata: { namespace, name: 'by-operator' } });
    operator.close();
    await eventually(() => expect(cluster.requests({ namespace })).to.have.length(2));
    expect(cluster.writes({ namespace }).map(({ verb, name, code }) => [verb, name, code])).to.eql([
      ['create', 'by-operator', 201],
    ]);
  });

  it('issues service account tokens that pass review and have no rights', async () => {
    const token = (await cluster.kubectl('create', 'token', 'default', '-n', namespace)).trim();
    const path = '/apis/authentication.k8s.io/v1/tokenreviews';
    const { status } = await cluster.client.request({ method: 'POST', path, body: { spec: { token } } });
    expect(status.user.username).to.equal(`system:serviceaccount:${namespace}:default`);
    expect(await cluster.kubectl('get', 'pods', `--token=${token}`).catch(String)).to.include('Forbidden');
  });

  it('collects the children of a kind that was just installed', async () => {
    const widgets = { group: 'example.com', version: 'v1', kind: 'Widget', plural: 'widgets' };
    await cluster.installCrds([minimalCrd(widgets)]);
    const [widget] = await cluster.apply(join(import.meta.dirname, 'support/widget.yaml'), { namespace });
    const { apiVersion, kind, metadata } = widget;
    const ownerReferences = [{ apiVersion, kind, name: metadata.name, uid: metadata.uid }];
    const child = await cluster.client.create(configMaps, {
      metadata: { namespace, name: 'child', ownerReferences },
    });
    await cluster.client.delete(widgets, metadata, { propagation: 'Background' });
    await eventually(async () => !(await cluster.client.get(configMaps, child.metadata)));
  });

  it("calls an operator's webhooks from its start to its stop, and no longer", async () => {
    const resource = defineResource({
      group: 'example.com',
      version: 'v1',
      kind: 'Gadget',
      spec: schema.partial({ suspend: schema.boolean() }),
      status: schema.object({}),
    });
    const refusing = definePlugin({
      resource,
      owns: [],
      admission: { validate: () => [{ type: 'Invalid', field: 'spec', message: 'is never good enough' }] },
      suspension: { field: 'spec.suspend' },
      children: () => [],
      status: () => ({}),
    });
    const create = () =>
      cluster.client.create(resource, { metadata: { namespace, name: 'gadget' }, spec: {} });
    const operator = await cluster.startOperator({ plugins: [refusing] });
    expect(await create().catch(String)).to.include('is never good enough');
    await operator.stop();
    expect((await create()).kind).to.equal('Gadget');
    expect(
      await cluster.kubectl(
        'get',
        'mutatingwebhookconfigurations,validatingwebhookconfigurations',
        '-o',
        'name',
      ),
    ).to.equal('');
  });

  it('forgets old versions when etcd is compacted', async () => {
    const old = await cluster.client.create(configMaps, { metadata: { namespace, name: 'old' } });
    await cluster.client.create(configMaps, { metadata: { namespace, name: 'new' } });
    await cluster.controlPlane.compactEtcd();
    await cluster.controlPlane.restartApiServer();
    const query = { resourceVersion: old.metadata.resourceVersion, resourceVersionMatch: 'Exact' };
    const refusal = await cluster.client
      .request({ path: '/api/v1/configmaps', query })
      .catch((error) => error);
    expect(refusal).to.be.instanceOf(ApiError).and.include({ code: 410 });
  });

  it('keeps its objects and runs pods after the API server was down', async () => {
    await cluster.nodes.add({ name: 'node' });
    await cluster.controlPlane.stopApiServer();
    expect(await cluster.kubectl('get', '--raw=/readyz').catch(String)).to.include('refused');
    await cluster.controlPlane.restartApiServer();
    await cluster.client.create(pods, pod(namespace, 'after'));
    expect((await cluster.nodes.running(namespace, 1))[0].spec.nodeName).to.equal('node');
  });
});

describe('a control plane', () => {
  function commandsUsing(directory: string) {
    const commandOf = (pid: string) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
      } catch {
        return '';
      }
    };
    return readdirSync('/proc')
      .map(commandOf)
      .filter((command) => command.includes(directory));
  }

  it('can run without the Job controller and the scheduler', async () => {
    const cluster = await startCluster({ jobController: false, scheduler: false });
    try {
      const commands = commandsUsing(cluster.controlPlane.layout.directory).join('\n');
      expect(commands)
        .to.match(/--controllers=[\w,-]*garbagecollector/)
        .and.not.include('kube-scheduler');
      expect(commands).not.to.match(/[=,]job[,\0]/);
    } finally {
      await cluster.stop();
    }
    await eventually(() => expect(commandsUsing(cluster.controlPlane.layout.directory)).to.eql([]));
  });

  it('runs one controller manager, however many restarts overlap', async () => {
    const { controlPlane } = await sharedCluster();
    await Promise.all([1, 2, 3].map(() => controlPlane.restartControllerManager()));
    await eventually(() => {
      const programs = commandsUsing(controlPlane.layout.directory).map((command) => command.split('\0')[0]);
      expect(programs.filter((program) => program.endsWith('kube-controller-manager'))).to.have.length(1);
    });
  });

  it('says why a program did not start', async () => {
    const failure = await startCluster({ apiServerFlags: ['--no-such-flag'] }).catch(String);
    expect(failure)
      .to.include('kube-apiserver did not become ready')
      .and.include('unknown flag: --no-such-flag');
  });

  it('leaves no process and no file when its owner is killed', async () => {
    const script = `const { startCluster } = await import(process.argv[1]);
      console.log((await startCluster()).controlPlane.layout.directory);`;
    const owner = spawn(process.execPath, [
      '--input-type=module',
      '-e',
      script,
      import.meta.resolve('../src/cluster.ts'),
    ]);
    const directory = String(await once(owner.stdout, 'data')).trim();
    expect(commandsUsing(directory).join()).to.include('kube-apiserver');
    owner.kill('SIGKILL');
    await eventually(() => expect([commandsUsing(directory), existsSync(directory)]).to.eql([[], false]));
  });
});
