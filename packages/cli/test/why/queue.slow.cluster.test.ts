import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { KubeClient, loadConnection } from '@coxswain/kube';
import { eventually, startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { parse } from 'yaml';
import { builtInPlugins, loadPlugins } from '../../src/plugins.ts';
import { draw } from '../../src/why/draw.ts';
import { queueEntries } from '../../src/why/kinds.ts';
import { concurrently } from '../support/concurrently.ts';
import { admit, entryOf, kueueCrds, setConditions } from '../support/kueue-entries.ts';
import { ROOT, scratchFolder } from '../support/scratch.ts';
import { entry, QUEUED, submit, template } from '../support/why-workloads.ts';

/** What `why` prints after its summary. */
const linesBelow = (explanation) =>
  stripVTControlCharacters(draw(explanation)).trim().split('\n\n')[1].split('\n').slice(1);

describe('coxswain why, about a queue', () => {
  const write = scratchFolder();
  const clients = [];
  let cluster, client, plugins, operator;
  const start = (spec = {}, labels = QUEUED) =>
    submit(
      cluster,
      plugins,
      'mykind',
      { template: template({ restartPolicy: 'Never' }), ...spec },
      { labels },
    );

  async function connect(kubeconfig = cluster.kubeconfig) {
    clients.push(new KubeClient(await loadConnection({ kubeconfig })));
    return clients.at(-1);
  }

  async function readerOf(namespace, resources) {
    const create = (...args) => cluster.kubectl('create', ...args, '-n', namespace);
    await create('role', 'reader', '--verb=get,list', `--resource=${resources}`);
    await create('rolebinding', 'reader', '--role=reader', `--serviceaccount=${namespace}:default`);
    const token = (await create('token', 'default')).trim();
    return connect(write(readFileSync(cluster.kubeconfig, 'utf8').replace(/token: .*/, `token: ${token}`)));
  }

  before(async () => {
    cluster = await startCluster();
    ({ client } = cluster);
    const sources = ['packages/cli/template/src/index.ts', 'examples/plugins/sweep'];
    const jobset = builtInPlugins.find(({ name }) => name === 'jobset');
    plugins = [jobset, ...(await loadPlugins(sources.map((source) => join(ROOT, source))))];
    await cluster.nodes.add({ name: 'node' });
    operator = await cluster.startOperator({ plugins, leaderElection: false });
  });
  after(async () => {
    for (const each of clients) each.close();
    await cluster?.stop();
  });

  describe('with no Kueue', () => {
    concurrently({
      async 'says that Kueue is missing, also to one who may not list its Workloads'() {
        const { namespace, shows, patch } = await start();
        const { queue } = await shows('queue', 'cannot start (QueueNotInstalled): It asks for a queue');
        expect(queue).to.have.nested.include({ name: 'team', 'warning.reason': 'QueueNotInstalled' });
        await shows('queue', 'QueueNotInstalled', await readerOf(namespace, 'mykinds,jobs,pods'));
        await patch({ spec: { suspend: true } });
        await shows('suspended', 'until spec.suspend is set to false');
      },

      async 'says nothing of a queue for a workload that names none'() {
        const { shows } = await start({}, {});
        const explanation = await shows('running', '1 of 1 pod ready');
        expect(JSON.parse(JSON.stringify(explanation))).not.to.have.property('queue');
      },
    });
  });

  describe("with Kueue's API", () => {
    before(async () => {
      await operator.stop();
      await cluster.installCrds(kueueCrds);
      operator = await cluster.startOperator({ plugins, leaderElection: false });
    });

    const TOO_FEW = { QuotaReserved: ['False', 'Pending', 'too few GPUs'] };

    async function createEntryFor({ apiVersion, kind, metadata: { namespace, name, uid } }) {
      const ownerReferences = [{ apiVersion, kind, name, uid, controller: true }];
      const metadata = { namespace, name: 'entry', ownerReferences };
      await client.create(queueEntries, { metadata, spec: { queueName: 'team', podSets: [] } });
    }

    concurrently({
      async 'follows a workload through a wait, an eviction and a suspension'() {
        const { namespace, shows, patch } = await start();
        await setConditions(client, namespace, TOO_FEW);
        const waiting = await shows('quota', 'waits for quota in Kueue, in queue team: too few GPUs.');
        expect(waiting.queue).to.include({ state: 'pending', reason: 'too few GPUs', position: undefined });
        expect(waiting.tree.state).to.equal('Not admitted');
        expect(linesBelow(waiting)).to.eql(['Queue team: pending.']);

        await admit(client, namespace);
        expect(linesBelow(await shows('running', '1 of 1 pod ready'))).to.eql([
          'Queue team: admitted to the ClusterQueue shared.',
        ]);

        const schedulingStats = { evictions: [{ reason: 'Preempted', count: 1 }] };
        await setConditions(
          client,
          namespace,
          { Evicted: ['True', 'Preempted', 'made room'] },
          { schedulingStats },
        );
        const evicted = await shows('quota', 'waits for quota in Kueue, in queue team: made room');
        expect(linesBelow(evicted)[1]).to.match(/^Last eviction \(Preempted, 2\S+Z\): made room\.$/);

        await admit(client, namespace, { Evicted: ['False', 'QuotaReserved', 'Previously: made room'] });
        expect(linesBelow(await shows('running', '1 of 1 pod ready'))[1]).to.equal(
          'Last eviction (Preempted): made room.',
        );

        await patch({ spec: { suspend: true } });
        await eventually(async () => (await entryOf(client, namespace)).spec.active === false);
        const suspended = await shows('suspended', 'until spec.suspend is set to false');
        expect(suspended.queue.state).to.equal('deactivated');
      },

      async "gives the position when Kueue's visibility API answers"() {
        const { namespace, shows } = await start();
        const { name } = (await entryOf(client, namespace)).metadata;
        const visible = await connect();
        const pending = `/apis/visibility.kueue.x-k8s.io/v1beta2/namespaces/${namespace}/localqueues/team/pendingworkloads`;
        const items = [
          { metadata: { name: 'other' }, positionInLocalQueue: 0, positionInClusterQueue: 2 },
          { metadata: { name }, positionInLocalQueue: 1, positionInClusterQueue: 6 },
        ];
        const request = visible.request.bind(visible);
        visible.request = (asked) => (asked.path === pending ? Promise.resolve({ items }) : request(asked));
        const explanation = await shows('quota', 'in queue team', visible);
        expect(explanation.queue.position).to.eql({ inQueue: 2, inClusterQueue: 7 });
        expect(linesBelow(explanation)).to.eql(['Queue team: position 2, and 7 in its ClusterQueue.']);
      },

      async 'tells a deactivation in Kueue from a queue that cannot admit'() {
        const { namespace, shows } = await start();
        await setConditions(client, namespace, { QuotaReserved: ['False', 'Inadmissible', 'no such queue'] });
        await shows('queue', 'cannot start (WorkloadInadmissible)');
        const { metadata } = await entryOf(client, namespace);
        await client.patch(queueEntries, metadata, { type: 'merge', body: { spec: { active: false } } });
        const { queue } = await shows('suspended', `its Kueue Workload ${metadata.name} is deactivated`);
        expect(queue.warning.reason).to.equal('WorkloadDeactivated');
      },

      async 'names a missing priority class, and not one that it may not see'() {
        const labels = { ...QUEUED, 'kueue.x-k8s.io/priority-class': 'high' };
        const { namespace, shows } = await start({}, labels);
        await shows('queue', '(PriorityClassNotFound): It asks for the WorkloadPriorityClass high');
        const kind = { ...queueEntries, kind: 'WorkloadPriorityClass', plural: 'workloadpriorityclasses' };
        await client.create({ ...kind, clusterScoped: true }, { metadata: { name: 'high' }, value: 10 });
        await setConditions(client, namespace, TOO_FEW);
        await shows('quota', 'too few GPUs', await readerOf(namespace, 'mykinds,jobs,pods,workloads'));
      },

      async 'names a kind that Kueue does not list, and forgets it once the children exist'() {
        // In a dry run this looks like the mark that Kueue's webhook leaves on a child that it would queue.
        const annotations = { 'kueue.x-k8s.io/pod-suspending-parent': 'job' };
        const marked = { ...template({ restartPolicy: 'Never' }), metadata: { annotations } };
        const { shows, patch } = await start({ template: marked });
        await shows('queue', '(NotListedInKueue): Kueue would queue each Job');
        await patch({ spec: { template: { metadata: null } } });
        await shows('quota', 'in queue team');
      },

      async 'gives a warning that stops nothing below the summary'() {
        const { namespace, shows, patch } = await start();
        await admit(client, namespace);
        await shows('running', '1 of 1');
        await patch({ metadata: { labels: { 'kueue.x-k8s.io/queue-name': 'other' } } });
        await eventually(async () => {
          expect(linesBelow(await shows('running', '1 of 1'))[1]).to.include('Warning (EditDeferred): ');
        });
      },

      async 'takes a Workload that it may not list neither for missing nor for a reason to stop'() {
        const { namespace, shows } = await start();
        const reader = await readerOf(namespace, 'mykinds,jobs,pods');
        await entryOf(client, namespace);
        const { forbidden } = await shows('unknown', 'may not list', reader);
        expect(forbidden).to.include('workloads.kueue.x-k8s.io');
        await admit(client, namespace);
        expect(linesBelow(await shows('running', '1 of 1', reader))[0]).to.equal('Queue team.');
      },

      async 'gives the queue of a running workload that Kueue knows'() {
        const spec = { replicatedJobs: [entry('workers')] };
        const { namespace, object, shows } = await submit(cluster, plugins, 'jobset', spec, {
          labels: QUEUED,
        });
        await createEntryFor(object);
        await admit(client, namespace, { Evicted: ['False', 'QuotaReserved', 'Previously: made room'] });
        expect(linesBelow(await shows('running', '2 of 2'))).to.eql([
          'Queue team: admitted to the ClusterQueue shared.',
          'Last eviction: made room.',
        ]);
      },

      async "gives the queue of the child that is queued in a workload's place"() {
        const { spec } = parse(readFileSync(join(ROOT, 'examples/plugins/sweep/example.yaml'), 'utf8'));
        const { namespace, shows } = await submit(cluster, plugins, 'sweep', spec, { labels: QUEUED });
        const jobSets = plugins[0].resource;
        const child = await eventually(
          async () => (await client.get(jobSets, { namespace, name: 'train' })) ?? false,
        );
        await client.patch(jobSets, child.metadata, { type: 'merge', body: { spec: { suspend: true } } });
        await createEntryFor(child);
        await setConditions(client, namespace, TOO_FEW);
        const { queue } = await shows('quota', 'in queue team: too few GPUs');
        expect(queue).to.include({ name: 'team', workload: 'entry', state: 'pending' });
      },
    });
  });

  describe('with no operator', () => {
    before(() => operator.stop());

    it('names the missing operator when no Workload is made', async () => {
      const { shows } = await start();
      const { tree } = await shows('no-operator', 'have not been created');
      expect(tree.children.map(({ kind, state }) => `${kind} ${state}`)).to.eql([
        'Job Missing',
        'Workload Missing',
      ]);
    });
  });
});
