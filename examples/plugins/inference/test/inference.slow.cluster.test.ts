import { readFileSync } from 'node:fs';
import { pods, services, statefulSets } from '@coxswain/sdk';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { parse } from 'yaml';
import plugin from '../src/index.ts';

const example = parse(readFileSync(new URL('../example.yaml', import.meta.url), 'utf8'));
const groupOf = (pod) => pod.metadata.labels['example.com/group'];
const imageOf = (pod) => pod.spec.containers[0].image;
const uidsOf = (objects) => objects.map(({ metadata }) => metadata.uid);
const setImage = (value) => ({ op: 'add', path: '/spec/template/spec/containers/0/image', value });
const setPool = (pool) => ({
  op: 'add',
  path: '/spec/template/spec/nodeSelector',
  value: { [pool]: 'true' },
});
const setSuspend = (value) => ({ op: 'add', path: '/spec/suspend', value });
const annotate = (annotations) => ({ op: 'add', path: '/spec/template/metadata', value: { annotations } });

describe('an Inference', () => {
  let cluster, operator;
  const startOperator = async () => (operator = await cluster.startOperator({ plugins: [plugin] }));

  before(async () => {
    cluster = await sharedCluster();
    await cluster.nodes.add(...['spot', 'reserved'].map((name) => ({ name, labels: { [name]: 'true' } })));
    await startOperator();
  });
  after(() => operator?.stop());

  /** Three groups of two pods, all ready. */
  async function serving(pod = {}) {
    const namespace = await cluster.createNamespace();
    const ref = { namespace, name: 'model' };
    const template = { spec: { ...example.spec.template.spec, ...pod } };
    const spec = { ...example.spec, replicas: 3, template };
    const inference = await cluster.client.create(plugin.resource, { ...example, metadata: ref, spec });
    const shows = (status) =>
      eventually(async () =>
        expect((await cluster.client.get(plugin.resource, ref)).status).to.include(status),
      );
    await shows({ readyReplicas: 3 });
    return {
      namespace,
      shows,
      first: await cluster.nodes.running(namespace, 6),
      patch: (...body) => cluster.client.patch(plugin.resource, ref, { type: 'json', body }),
      reasons: async () => (await cluster.events(inference)).map(({ reason }) => reason),
      live: () => cluster.nodes.livePods(namespace),
    };
  }

  it('runs groups of pods in StatefulSets, behind a Service that selects their leaders', async () => {
    const { namespace, first } = await serving();
    const names = (objects) => objects.map(({ metadata }) => metadata.name).sort();
    expect(names(await cluster.client.list(statefulSets, { namespace }))).to.eql([
      'model-0',
      'model-1',
      'model-2',
    ]);
    const { spec } = await cluster.client.get(services, { namespace, name: 'model' });
    const labelSelector = Object.entries(spec.selector)
      .map((label) => label.join('='))
      .join();
    expect(names(await cluster.client.list(pods, { namespace, labelSelector }))).to.eql([
      'model-0-0',
      'model-1-0',
      'model-2-0',
    ]);
    const worker = first.find(({ metadata }) => metadata.name === 'model-2-1');
    expect(worker.spec.containers[0].env[0]).to.eql({
      name: 'LEADER_ADDRESS',
      value: 'model-2-0.model-peers',
    });
    expect(worker.spec.subdomain).to.equal('model-peers');
  });

  it('is scaled by kubectl scale, and the groups that stay keep their pods', async () => {
    const { namespace, first, shows } = await serving();
    const kubectl = (...args) => cluster.kubectl(...args, 'inference/model', '-n', namespace);
    await kubectl('scale', '--replicas=4');
    await shows({ replicas: 4, readyReplicas: 4 });
    await kubectl('scale', '--replicas=1');
    await shows({ replicas: 1 });
    expect(uidsOf(await cluster.nodes.running(namespace, 2))).to.have.members(
      uidsOf(first.filter((pod) => groupOf(pod) === '0')),
    );
    expect(JSON.parse(await kubectl('get', '--subresource=scale', '-o=json')).status).to.eql({
      replicas: 1,
      selector: 'example.com/inference=model,apps.kubernetes.io/pod-index=0',
    });
  });

  for (const [what, edit, isNew] of [
    ['image', setImage('busybox:new'), (pod) => imageOf(pod) === 'busybox:new'],
    ['annotation', annotate({ version: '2' }), (pod) => pod.metadata.annotations?.version === '2'],
  ]) {
    it(`replaces one group at a time for a new ${what}, while the others keep their pods`, async () => {
      const { namespace, first, patch, shows, live } = await serving();
      const releases = ['0', '1', '2'].map((group) =>
        cluster.nodes.hold({ namespace, labels: { 'example.com/group': group } }),
      );
      await patch(edit);
      for (const [index, release] of releases.entries()) {
        await eventually(async () => (await live()).some((pod) => isNew(pod) && groupOf(pod) === `${index}`));
        await shows({ readyReplicas: 2 });
        const waiting = (pod) => groupOf(pod) > index;
        expect(uidsOf((await live()).filter(waiting))).to.have.members(uidsOf(first.filter(waiting)));
        release();
      }
      await eventually(async () => (await cluster.nodes.running(namespace, 6)).every(isNew));
      // In the order of their creation: both pods of a group, and only then the next group.
      const made = cluster.nodes.seen(namespace).filter(isNew);
      expect(made.map(groupOf).join('')).to.equal('001122');
    });
  }

  it('loses only one group to a bad image, scales meanwhile, and recovers with the next edit', async () => {
    const { namespace, patch, shows, live } = await serving();
    const isBad = (pod) => pod.metadata.namespace === namespace && imageOf(pod) === 'busybox:bad';
    cluster.nodes.hold(isBad);
    await patch(setImage('busybox:bad'));
    await eventually(async () => (await live()).some(isBad));
    await patch({ op: 'add', path: '/spec/replicas', value: 2 });
    await shows({ replicas: 2, readyReplicas: 1 });
    await patch(setImage('busybox:good'));
    await eventually(async () =>
      (await cluster.nodes.running(namespace, 4)).every((pod) => imageOf(pod) === 'busybox:good'),
    );
    expect(cluster.nodes.seen(isBad).map(groupOf)).to.eql(['0']);
  });

  it('is suspended, and moved to other nodes', async () => {
    const { namespace, patch, shows, live } = await serving({ nodeSelector: { spot: 'true' } });
    await patch(setSuspend(true));
    await shows({ replicas: 0, readyReplicas: 0 });
    expect(await live()).to.eql([]);
    await patch(setPool('reserved'), setSuspend(false));
    await shows({ readyReplicas: 3 });
    const later = cluster.nodes.seen(namespace).slice(6);
    expect(later.map(({ spec }) => [spec.nodeName, spec.nodeSelector])).to.eql(
      Array(6).fill(['reserved', { reserved: 'true' }]),
    );
  });

  it('tells a move from two plain edits, when both were made while the operator was down', async () => {
    const [moved, edited] = await Promise.all([serving(), serving()]);
    await operator.stop();
    // As `kubectl patch` after `kubectl apply`, the move has a field manager of its own.
    for (const body of [[setSuspend(true)], [setPool('reserved'), setSuspend(false)]]) {
      const patch = `--patch=${JSON.stringify(body)}`;
      await cluster.kubectl('patch', 'inference/model', '-n', moved.namespace, '--type=json', patch);
    }
    await edited.patch(annotate({ version: '2' }));
    await edited.patch(setPool('reserved'));
    await startOperator();
    for (const [{ namespace, reasons }, reason] of [
      [moved, 'PlacementChanged'],
      [edited, 'RollingUpdate'],
    ]) {
      await eventually(async () =>
        (await cluster.nodes.running(namespace, 6)).every(({ spec }) => spec.nodeSelector),
      );
      await eventually(async () => expect([...new Set(await reasons())]).to.eql([reason]));
    }
  });
});
