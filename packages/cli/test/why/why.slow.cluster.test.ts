import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { KubeClient, loadConnection } from '@coxswain/kube';
import { pods, services } from '@coxswain/sdk';
import { eventually, minimalCrd, startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { complete } from '../../src/completion/complete.ts';
import { builtInPlugins, loadPlugins } from '../../src/plugins.ts';
import { createProgram } from '../../src/program.ts';
import { leases, queueEntries } from '../../src/why/kinds.ts';
import { coxswain, killAll } from '../support/command-process.ts';
import { concurrently } from '../support/concurrently.ts';
import { quotas } from '../../../testkit/test/support/quotas.ts';
import { ROOT, scratchFolder } from '../support/scratch.ts';
import { entry, mpiSpec, QUEUED, submit, template } from '../support/why-workloads.ts';

describe('coxswain why', () => {
  const write = scratchFolder();
  let cluster, plugins, operator;
  const start = (...args) => submit(cluster, plugins, ...args);
  const jobSet = (entries, spec = {}, options = {}) =>
    start('jobset', { replicatedJobs: entries, ...spec }, options);
  const why = (namespace, ...args) =>
    coxswain(['why', '--kubeconfig', cluster.kubeconfig, '-n', namespace, ...args]);
  const limitedTo = (hard) => ({
    async prepare(namespace) {
      const { metadata } = await cluster.client.create(quotas, {
        metadata: { namespace, name: 'cap' },
        spec: { hard },
      });
      await eventually(async () => (await cluster.client.get(quotas, metadata)).status.used !== undefined);
    },
  });

  before(async () => {
    cluster = await startCluster();
    plugins = [...builtInPlugins, ...(await loadPlugins([join(ROOT, 'examples/plugins/evaluation')]))];
    await cluster.installCrds([minimalCrd(queueEntries), ...plugins]);
    await cluster.nodes.add({ name: 'node' });
    operator = await cluster.startOperator({ plugins, leaderElection: false });
  });
  after(async () => {
    await killAll();
    await cluster?.stop();
  });

  describe('with an operator that holds no Lease', () => {
    concurrently({
      async 'draws a running workload with its repeats folded'() {
        const { namespace, shows } = await jobSet([entry('leader'), entry('workers', { replicas: 3 })]);
        await shows('running', '8 of 8 pods ready');
        const expected = [
          'JobSet train',
          '├─ Service train',
          '├─ Job train-leader-0  2/2 ready',
          '│  └─ Pod train-leader-0-0-? … train-leader-0-1-? (×2)  Running',
          '└─ Job train-workers-0 … train-workers-2 (×3)  2/2 ready',
          '   └─ Pod train-workers-0-0-? … train-workers-2-1-? (×6)  Running',
          '',
          'JobSet train is running, with 8 of 8 pods ready.',
          '',
        ];
        await eventually(async () => {
          const { code, stdout } = await why(namespace, 'jobsets', 'train').exited;
          expect(stdout.replace(/(-\d-\d-)\w{5}/g, '$1?').split('\n')).to.eql(expected);
          expect(code).to.equal(0);
        });
        const typed = ['why', '--kubeconfig', cluster.kubeconfig, '-n', namespace, 'jobset/t'];
        expect(await complete(createProgram(), typed)).to.eql(['jobset/train']);
      },

      async 'follows a workload from suspended to finished, as JSON'() {
        const { namespace, patch, shows } = await jobSet([entry('workers')], { suspend: true });
        await shows('suspended', 'until spec.suspend is set to false');
        const { output, exited } = why(namespace, 'jobsets.jobset.x-k8s.io/train', '-w', '-o', 'json');
        await eventually(() => output.stdout.includes('"cause":"suspended"'));
        await patch({ spec: { suspend: false } });
        await eventually(() => output.stdout.includes('"cause":"running"'));
        await cluster.nodes.finish(namespace, { count: 2 });
        const { code, stdout } = await exited;
        expect(code).to.equal(0);
        expect(JSON.parse(stdout.trim().split('\n').at(-1))).to.include({
          version: 1,
          cause: 'finished',
          namespace,
        });
      },

      async "names quota in Kueue, in Kueue's words once it has any"() {
        const { namespace, object, shows } = await jobSet(
          [entry('workers')],
          { suspend: true },
          { labels: QUEUED },
        );
        await shows('quota', 'in queue team: Kueue has made no Workload for it yet');
        const { apiVersion, kind, metadata } = object;
        const queued = await cluster.client.create(queueEntries, {
          metadata: {
            namespace,
            name: 'entry',
            ownerReferences: [{ apiVersion, kind, name: 'train', uid: metadata.uid }],
          },
          spec: { queueName: 'team', podSets: [] },
          status: { conditions: [{ type: 'QuotaReserved', status: 'False', message: 'too few GPUs' }] },
        });
        await shows('quota', 'waits for quota in Kueue, in queue team: too few GPUs.');
        await cluster.client.patch(queueEntries, queued.metadata, {
          type: 'merge',
          body: { spec: { active: false } },
        });
        await shows('suspended', 'Workload entry is deactivated');
      },

      async 'names a gate'() {
        const { shows } = await jobSet([
          entry('workers', { pod: { schedulingGates: [{ name: 'example.com/wait' }] } }),
        ]);
        await shows('gate', 'the scheduling gate example.com/wait, on 2 of 2 pods');
      },

      async 'names the lack of a matching node, before the children that wait for those pods'() {
        const { shows } = await jobSet([
          entry('first', { pod: { nodeSelector: { pool: 'absent' } } }),
          entry('second', { dependsOn: [{ name: 'first', status: 'Ready' }] }),
        ]);
        await shows('no-matching-node', "didn't match Pod's node affinity/selector");
      },

      async 'names start-up order, and draws what is held back'() {
        const { shows } = await jobSet([
          entry('first'),
          entry('second', { dependsOn: [{ name: 'first', status: 'Complete' }] }),
        ]);
        const { tree } = await shows('startup-order', 'Job train-second-0 will start once');
        expect(tree.children.at(-1)).to.eql({
          kind: 'Job',
          names: ['train-second-0'],
          state: 'Held back',
          children: [],
        });
      },

      async 'names start-up order for an outside plugin'() {
        const prepare = (namespace) => cluster.nodes.hold(namespace);
        const { shows } = await start('evaluation', { server: template(), client: template() }, { prepare });
        await shows('startup-order', 'Job train-client');
      },

      async 'names an image, two levels down'() {
        const prepare = async (namespace) => {
          cluster.nodes.hold(namespace);
          await cluster.apply(
            write(readFileSync(join(ROOT, 'examples/trainjob/basic.yaml'), 'utf8').split('---')[0]),
            { namespace },
          );
        };
        const { namespace, shows } = await start(
          'trainjob',
          { runtimeRef: { kind: 'TrainingRuntime', name: 'torch-small' } },
          { prepare },
        );
        await shows('starting', 'containers to start, on 1 of 1 pod');
        const [pod] = await cluster.nodes.livePods(namespace);
        const state = { waiting: { reason: 'ImagePullBackOff', message: 'no such tag' } };
        const containerStatuses = [
          { name: 'node', image: 'torch:typo', imageID: '', ready: false, restartCount: 0, state },
        ];
        await cluster.client.patch(
          pods,
          pod.metadata,
          { type: 'merge', body: { status: { containerStatuses } } },
          { subresource: 'status' },
        );
        await shows('image', 'the image torch:typo (ImagePullBackOff), on 1 of 1 pod: no such tag');
      },

      async 'names a refused child, and forgets it once the child exists'() {
        const { namespace, shows } = await jobSet(
          [entry('workers')],
          {},
          limitedTo({ 'count/jobs.batch': '0' }),
        );
        await shows('refused-child', 'Cannot create Job train-workers-0');
        await cluster.kubectl('delete', 'quota', 'cap', '-n', namespace);
        await shows('running', '2 of 2');
      },

      async "names a Job's refused pods"() {
        const { shows } = await jobSet([entry('workers')], {}, limitedTo({ pods: '1' }));
        await shows('refused-child', 'exceeded quota');
      },

      async "names a child's name that is taken"() {
        const prepare = (namespace) =>
          cluster.client.create(services, {
            metadata: { namespace, name: 'train' },
            spec: { clusterIP: 'None' },
          });
        const { shows } = await start('mpijob', mpiSpec(), { prepare });
        await shows('refused-child', 'the name of Service train');
      },

      async 'names an invalid spec'() {
        const { shows } = await start('mpijob', mpiSpec({ runPolicy: { cleanPodPolicy: 'Some' } }));
        await shows('invalid-spec', 'spec.runPolicy.cleanPodPolicy');
      },

      async 'says what it may not see, and takes none of that for missing'() {
        const { namespace, shows } = await start('mpijob', mpiSpec());
        await shows('running', '3 of 3');
        const create = (...args) => cluster.kubectl('create', ...args, '-n', namespace);
        await create('role', 'reader', '--verb=get,list', '--resource=mpijobs.kubeflow.org');
        await create('rolebinding', 'reader', '--role=reader', `--serviceaccount=${namespace}:default`);
        const token = (await create('token', 'default')).trim();
        const kubeconfig = write(
          readFileSync(cluster.kubeconfig, 'utf8').replace(/token: .*/, `token: ${token}`),
        );
        const client = new KubeClient(await loadConnection({ kubeconfig }));
        const { forbidden } = await shows('unknown', 'may not list', client).finally(() => client.close());
        expect(forbidden).to.include.members(['events', 'jobs.batch', 'pods', 'secrets']);
      },

      async 'fails in one line for a workload that does not exist'() {
        const stderr = 'coxswain: MPIJob "absent" not found in namespace default\n';
        expect(await why('default', 'MPIJob/absent').exited).to.eql({ code: 1, stdout: '', stderr });
      },
    });
  });

  describe('once the operator has stopped', () => {
    let resumed, suspended, ended, failed;
    before(async () => {
      const entries = [entry('workers')];
      [resumed, suspended, ended] = await Promise.all([
        jobSet(entries, { suspend: true }),
        jobSet(entries),
        jobSet(entries),
      ]);
      await Promise.all([
        resumed.shows('suspended', ''),
        suspended.shows('running', ''),
        ended.shows('running', ''),
      ]);
      const failing = entry('workers');
      failing.template.spec.backoffLimit = 0;
      failed = await jobSet([failing], { failurePolicy: { maxRestarts: 1 } });
      await failed.shows('running', '');
      await operator.stop();
    });

    it('names the missing operator by the work that is left undone', async () => {
      await resumed.patch({ spec: { suspend: false } });
      await suspended.patch({ spec: { suspend: true } });
      await cluster.nodes.finish(ended.namespace, { count: 2 });
      await cluster.nodes.fail(failed.namespace, { count: 2 });
      await failed.shows('no-operator', 'such as a restart, has not been made');
      await resumed.shows('no-operator', 'Job train-workers-0 has not been resumed');
      await suspended.shows('no-operator', 'Job train-workers-0 has not been stopped');
      await ended.shows('no-operator', 'the outcome of JobSet train has not been recorded');
    });

    it('tells a live Lease from an abandoned one, and writes nothing', async () => {
      const { namespace, shows } = await start('mpijob', mpiSpec());
      const renewed = (time) => ({
        holderIdentity: 'a',
        leaseDurationSeconds: 600,
        renewTime: time.toISOString().replace('Z', '000Z'),
      });
      const lease = await cluster.client.create(leases, {
        metadata: { namespace, name: 'coxswain-mpijob' },
        spec: renewed(new Date(0)),
      });
      const client = new KubeClient(await loadConnection({ kubeconfig: cluster.operatorKubeconfig }));
      await shows('no-operator', 'have not been created', client).finally(() => client.close());
      await eventually(() => cluster.requests({ namespace }).length > 0);
      expect(cluster.writes({ namespace })).to.eql([]);
      await cluster.client.patch(leases, lease.metadata, {
        type: 'merge',
        body: { spec: renewed(new Date()) },
      });
      await shows('operator', `the Lease ${namespace}/coxswain-mpijob`);
    });
  });
});
