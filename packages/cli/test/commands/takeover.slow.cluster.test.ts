import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { crdOf } from '@coxswain/core';
import { renderChildren } from '@coxswain/core/internal';
import jobset from '@coxswain/plugin-jobset';
import { pytorchjob } from '@coxswain/plugin-kubeflow-v1';
import { jobs, pods, services } from '@coxswain/sdk';
import { eventually, startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { kiteVersions } from '../../../core/test/support/kite.ts';
import { coxswain } from '../support/command-process.ts';

const kind = (group, name, clusterScoped) => ({
  group,
  version: 'v1',
  kind: name,
  plural: `${name.toLowerCase()}s`,
  clusterScoped,
});
const mutating = kind('admissionregistration.k8s.io', 'MutatingWebhookConfiguration', true);

const podTemplate = (image) => ({ spec: { restartPolicy: 'Never', containers: [{ name: 'main', image }] } });

describe('coxswain takeover --check', () => {
  let cluster;

  const check = (...args) =>
    coxswain(['takeover', '--check', '--kubeconfig', cluster.operatorKubeconfig, ...args]).exited;

  /** A JobSet with the children that another operator would have made of `madeFrom`. */
  async function found({ spec, madeFrom = {} } = {}) {
    const namespace = await cluster.createNamespace();
    const entry = { name: 'workers', replicas: 1, template: { spec: { template: podTemplate('train:1') } } };
    const network = { enableDNSHostnames: true };
    const manifest = {
      metadata: { namespace, name: 'train' },
      spec: { network, replicatedJobs: [entry], ...spec },
    };
    const jobSet = await cluster.client.create(jobset.resource, manifest);
    for (const child of renderChildren(jobset, { ...jobSet, spec: { ...jobSet.spec, ...madeFrom } })) {
      delete child.metadata.labels['coxswain.dev/child'];
      delete child.metadata.annotations['coxswain.dev/record'];
      await cluster.client.create(child.kind === 'Job' ? jobs : services, child);
    }
    return jobSet;
  }

  function addWebhooks(name, names) {
    const clientConfig = { service: { namespace: 'default', name } };
    const webhooks = names.map((each) => ({
      name: each,
      clientConfig,
      sideEffects: 'None',
      admissionReviewVersions: ['v1'],
    }));
    return cluster.client.create(mutating, { metadata: { name }, webhooks });
  }

  before(async () => {
    // A cluster of its own, because its CRD is not ours.
    cluster = await startCluster({ jobController: false, scheduler: false });
    const crd = await crdOf(jobset.resource);
    crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.fromTheFuture = { type: 'string' };
    await cluster.installCrds([crd]);

    const labels = { app: 'jobset' };
    const template = {
      metadata: { labels },
      spec: { containers: podTemplate('mirror.example:5000/jobset:v0.11.0').spec.containers },
    };
    const metadata = { namespace: 'default', name: 'sets' };
    await cluster.client.create(kind('apps', 'Deployment'), {
      metadata,
      spec: { selector: { matchLabels: labels }, template },
    });
    const lease = {
      metadata: { namespace: 'default', name: jobset.replaces.lease },
      spec: { holderIdentity: 'sets-1' },
    };
    await cluster.client.create(kind('coordination.k8s.io', 'Lease'), lease);
    await addWebhooks('sets', ['mjobset.kb.io', 'mpod.kb.io']);
    await addWebhooks('queue', ['mjobset.kb.io', 'mworkload.kb.io']);
  });

  after(() => cluster?.stop());

  it('reports the operator, the dropped fields, the writes and the steps, and writes nothing', async () => {
    const { namespace } = (await found({ spec: { fromTheFuture: 'yes' } })).metadata;
    const { code, stdout, stderr } = await check('-n', namespace);
    expect({ code, stderr }).to.eql({ code: 0, stderr: '' });
    for (const text of [
      'Deployment default/sets, version v0.11.0',
      'Only a takeover from v0.12.0 has been tested.',
      'held by sets-1',
      'mpijob: the MPI Operator was not found',
      `JobSet ${namespace}/train: spec.fromTheFuture`,
      'update Job train-workers-0: metadata.labels.coxswain.dev/child',
      'update Job train-workers-0: metadata.annotations.coxswain.dev/record',
      'update JobSet train: status.',
      'Workloads checked: 1. No pod would restart.',
      'delete mutatingwebhookconfiguration/sets',
      'scale --namespace=default deployment/sets --replicas=0',
    ]) {
      expect(stdout).to.include(text);
    }
    expect(stdout).not.to.include('onfiguration/queue');
    expect(cluster.writes()).to.eql([]);
  });

  it('prints the setting that trusts a Lease outside the stock namespaces, and installs with it once given', async () => {
    const namespace = await cluster.createNamespace();
    const before = await check('-n', namespace);
    expect(before.stdout).to.include('--upstream-namespaces=default').and.not.to.include('--set-json');
    // The printed install does not repeat this setting, so it must not make the Lease look trusted.
    const config = `${cluster.kubeconfig}-own-namespace.json`;
    const file = {
      apiVersion: 'config.coxswain.dev/v1alpha1',
      kind: 'Configuration',
      operatorNamespace: 'default',
    };
    await writeFile(config, JSON.stringify(file));
    expect((await check('-n', namespace, '--config', config)).stdout).to.include('not a stock namespace');
    const after = await check('-n', namespace, '--upstream-namespaces=default');
    expect(after.stdout).to.include('config={"upstreamNamespaces":["default"]}');
    expect(after.stdout).not.to.include('not a stock namespace');
  });

  it('exits with 2, and prints no steps, when a running Job would be deleted', async () => {
    const surplus = {
      name: 'surplus',
      replicas: 1,
      template: { spec: { template: podTemplate('train:1') } },
    };
    const { namespace } = (await found({ madeFrom: { replicatedJobs: [surplus] } })).metadata;
    const { code, stdout } = await check();
    expect(code).to.equal(2);
    expect(stdout).to.include('delete Job train-surplus-0 (RESTARTS PODS)');
    expect(stdout).to.include(`pods of JobSet ${namespace}/train would restart`);
    expect(stdout).not.to.include('Steps');
  });

  it('foresees the restart that a failed Job will lead to', async () => {
    const entry = { name: 'workers', replicas: 2, template: { spec: { template: podTemplate('train:1') } } };
    const { namespace } = (
      await found({ spec: { replicatedJobs: [entry], failurePolicy: { maxRestarts: 1 } } })
    ).metadata;
    const time = '2030-01-01T00:00:00Z';
    const conditions = ['FailureTarget', 'Failed'].map((type) => ({
      type,
      status: 'True',
      reason: 'BackoffLimitExceeded',
      lastTransitionTime: time,
    }));
    const patch = { type: 'merge', body: { status: { startTime: time, conditions } } };
    await cluster.client.patch(jobs, { namespace, name: 'train-workers-0' }, patch, {
      subresource: 'status',
    });
    const { code, stdout } = await check('--namespace', namespace);
    expect(code).to.equal(2);
    expect(stdout)
      .to.include('delete Job train-workers-0\n')
      .and.to.include('delete Job train-workers-1 (RESTARTS PODS)');
    expect(stdout).to.include('create Job train-workers-1');
  });

  it('counts no restart when the pods that would stop belong to a suspended workload', async () => {
    const { namespace } = (await found({ spec: { suspend: true }, madeFrom: { suspend: false } })).metadata;
    const { code, stdout } = await check('-n', namespace);
    expect(code).to.equal(0);
    expect(stdout).to.include('suspend Job train-workers-0\n');
  });

  it("knows the Training Operator's kinds unasked, and takes over those whose CRDs are installed", async () => {
    const namespace = await cluster.createNamespace();
    expect((await check('-n', namespace)).stdout).not.to.include('pytorchjob');

    await cluster.installCrds([await crdOf(pytorchjob.resource)]);
    const labels = { 'control-plane': 'kubeflow-training-operator' };
    const container = {
      name: 'operator',
      image: 'mirror.example/training-operator:v1.9.4',
      args: ['--enable-scheme=pytorchjob', '--enable-scheme=mpijob'],
    };
    await cluster.client.create(kind('apps', 'Deployment'), {
      metadata: { namespace: 'kube-system', name: 'training' },
      spec: {
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers: [container] } },
      },
    });
    const { code, stdout } = await check('-n', namespace);
    expect(code).to.equal(0);
    expect(stdout).to.include('manifests --crds --plugins=jobset,mpijob,trainjob,pathwaysjob,pytorchjob |');
    expect(stdout).not.to.include('tfjob');
    const narrowing = stdout.indexOf('"args":["--enable-scheme=mpijob"]');
    expect(narrowing, 'after the install').to.be.above(stdout.indexOf('helm '));
  });

  it('refuses a CRD that may hold objects in a version that ours lacks', async () => {
    const versions = [
      { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } },
    ];
    const spec = {
      group: 'kubeflow.org',
      scope: 'Namespaced',
      names: { kind: 'MPIJob', plural: 'mpijobs' },
      versions,
    };
    await cluster.client.create(kind('apiextensions.k8s.io', 'CustomResourceDefinition', true), {
      metadata: { name: 'mpijobs.kubeflow.org' },
      spec,
    });
    const { code, stdout } = await check('--plugins', 'mpijob');
    expect(code).to.equal(2);
    expect(stdout).to.include(
      'the CRD mpijobs.kubeflow.org may hold objects in version v1, and ours has only v2beta1',
    );
  });

  it('says what the CRD of an outside plugin would lose, and checks workloads of an older version', async () => {
    const file = fileURLToPath(new URL('../../../core/test/support/kite.ts', import.meta.url));
    const { v1alpha1 } = kiteVersions();
    const scale = { specReplicasPath: '.spec.metres', statusReplicasPath: '.status.seen' };
    const crd = await crdOf({ ...v1alpha1, scale });
    crd.spec.versions.push({ ...crd.spec.versions[0], name: 'v1alpha0', storage: false });
    await cluster.installCrds([crd]);
    const namespace = await cluster.createNamespace();
    await cluster.client.create(v1alpha1, { metadata: { namespace, name: 'red' }, spec: { metres: 3 } });

    const { code, stdout, stderr } = await check('--plugin', file, '--plugins', 'kite');
    expect({ code, stderr }).to.eql({ code: 0, stderr: '' });
    for (const text of [
      'would drop:\n  CRD kites.kite.example.com: the scale subresource in v1alpha1',
      'CRD kites.kite.example.com: the served version v1alpha0',
      'kites.kite.example.com would be stored in v1, which the installed CRD lacks',
      'create ConfigMap red-3',
      'Workloads checked: 1.',
      `manifests --crds --plugin=${file} --plugins=kite |`,
      `manifests --helm-values --plugin=${file} --plugins=kite >`,
    ]) {
      expect(stdout).to.include(text);
    }

    const config = `${cluster.kubeconfig}-jobset.json`;
    const head = { apiVersion: 'config.jobset.x-k8s.io/v1alpha1', kind: 'Configuration' };
    await writeFile(config, JSON.stringify({ ...head, webhook: { port: 9443 } }));
    const configured = await check('--plugin', file, '--plugins', 'kite', '--config', config);
    expect(configured.stdout).to.include('manifests --helm-values --config=coxswain-takeover.json');
  });

  it('warns of a workload that asks for recovery, and refuses while it has a failed pod', async () => {
    const { metadata } = await found();
    const { namespace } = metadata;
    const annotations = { 'coxswain.dev/max-recoveries': '2' };
    await cluster.client.patch(jobset.resource, metadata, {
      type: 'merge',
      body: { metadata: { annotations } },
    });
    const healthy = await check('--plugins', 'jobset', '-n', namespace);
    expect(healthy.stdout).to.include(
      `Recovery:\n  JobSet ${namespace}/train: coxswain.dev/max-recoveries\n`,
    );
    expect(healthy.code).to.equal(0);

    const { uid, name } = (await cluster.client.list(jobs, { namespace }))[0].metadata;
    const ownerReferences = [{ apiVersion: 'batch/v1', kind: 'Job', name, uid, controller: true }];
    const pod = await cluster.client.create(pods, {
      metadata: { namespace, name: 'dead', ownerReferences },
      ...podTemplate('train:1'),
    });
    const body = { status: { phase: 'Failed' } };
    await cluster.client.patch(pods, pod.metadata, { type: 'merge', body }, { subresource: 'status' });
    const failing = await check('--plugins', 'jobset', '-n', namespace);
    await cluster.client.delete(jobset.resource, metadata, { propagation: 'Background' });
    expect(failing.stdout).to.include('It would be started again at once. Application: pod dead');
    expect(failing.code).to.equal(2);
  });

  it("passes on each of the API server's warnings once, as `why` does", async () => {
    const { namespace } = (await found()).metadata;
    const patch = JSON.stringify([{ op: 'add', path: '/spec/versions/0/deprecated', value: true }]);
    await cluster.kubectl('patch', 'crd/jobsets.jobset.x-k8s.io', '--type=json', `--patch=${patch}`);
    const why = () => coxswain(['why', 'jobset/missing', '--kubeconfig', cluster.kubeconfig]).exited;
    await eventually(async () => expect((await why()).stderr).to.match(/^warning: .* is deprecated\n/));
    const other = await cluster.createNamespace();
    const { stderr } = await check('--plugins', 'jobset', '-n', `${namespace},${other}`);
    expect(stderr.match(/is deprecated/g)).to.have.length(1);
  });

  it('says in one line what is wrong with its flags', async () => {
    const results = await Promise.all([
      check('--context', 'nowhere'),
      check('-n', 'No_Such'),
      coxswain(['takeover']).exited,
    ]);
    for (const [index, cause] of ['nowhere', 'No_Such', '--check'].entries()) {
      expect(results[index]).to.include({ code: 1, stdout: '' });
      expect(results[index].stderr)
        .to.match(/^coxswain: [^\n]+\n$/)
        .and.to.include(cause);
    }
  });
});
