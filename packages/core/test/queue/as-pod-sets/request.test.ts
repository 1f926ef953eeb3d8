import { priorityClasses, withPods } from '@coxswain/sdk';
import { expect } from 'chai';
import { kueueKind } from '../../../src/queue/kueue.ts';
import { template } from '../../support/fleet.ts';
import { asking, K, Queued, queuedFleet, queuedService } from '../../support/queued.ts';

const inTeam = (labels) => ({ [`${K}queue-name`]: 'team', ...labels });
const workloadPriorities = kueueKind('WorkloadPriorityClass', 'workloadpriorityclasses');
const countOf = (queued) => queued.entry.spec.podSets[0].count;

describe("the Workload of a workload's pod sets", () => {
  it('has the queue, the limit, the sets and the keys that Kueue reads, and no finalizer', async () => {
    const pod = template();
    pod.spec.containers[0].env = ['1', '2'].map((value) => ({ name: 'A', value }));
    const carried = { [`provreq.${K}size`]: '1', [`${K}admission-gated-by`]: 'a.io/x,b.io/y' };
    const queued = await Queued.waiting({
      spec: { jobs: 2, template: pod },
      labels: inTeam({ [`${K}max-exec-time-seconds`]: '60', other: 'x' }),
      annotations: { ...carried, other: 'x' },
    });
    const { metadata, spec } = queued.entry;
    expect(metadata.name).to.match(/^fleet-f-[0-9a-f]{5}$/);
    expect([metadata.labels, metadata.finalizers]).to.eql([{ [`${K}job-uid`]: 'fleet-uid' }, undefined]);
    expect(metadata.annotations).to.include(carried).and.not.have.property('other');
    expect(spec).to.include({ queueName: 'team', maximumExecutionTimeSeconds: 60, priority: 0 });
    expect([countOf(queued), spec.podSets[0].template.spec.containers[0].env]).to.eql([
      2,
      [{ name: 'A', value: '2' }],
    ]);

    await queued.edit({}, { annotations: { [`${K}admission-gated-by`]: 'b.io/y,c.io/z' } }).reconcile();
    expect(queued.entry.metadata.annotations[`${K}admission-gated-by`]).to.equal('b.io/y');
  });

  it("counts an extension's sidecar", async () => {
    const plugin = withPods(queuedFleet(), (pod, { child }) => {
      if (child.kind === 'Job') pod.spec.containers.push({ name: 'sidecar' });
    });
    const [set] = (await Queued.waiting({ plugin })).entry.spec.podSets;
    expect(set.template.spec.containers.map(({ name }) => name)).to.eql(['main', 'sidecar']);
  });

  for (const [what, labels, priorityClassName, priority, kind] of [
    ['its label', { [`${K}priority-class`]: 'urgent' }, 'high', 100, 'WorkloadPriorityClass'],
    ["its pods' class", {}, 'high', 10, 'PriorityClass'],
    ['the lowest global default', {}, undefined, 1, 'PriorityClass'],
  ]) {
    it(`takes its priority from ${what}`, async () => {
      const queued = new Queued({
        labels: inTeam(labels),
        spec: { template: template({ priorityClassName }) },
      })
        .put(workloadPriorities, 'urgent', { value: 100 })
        .put(priorityClasses, 'high', { value: 10, globalDefault: true })
        .put(priorityClasses, 'low', { value: 1, globalDefault: true });
      await queued.reconcile();
      expect([queued.entry.spec.priority, queued.entry.spec.priorityClassRef.kind]).to.eql([priority, kind]);
    });
  }

  it('follows a new priority class while it runs, and leaves the value of the same class to Kueue', async () => {
    const queued = new Queued({ labels: inTeam({ [`${K}priority-class`]: 'a' }) });
    await queued
      .put(workloadPriorities, 'a', { value: 1 })
      .put(workloadPriorities, 'b', { value: 2 })
      .reconcile();
    await queued.admit().settle();
    expect((await queued.put(workloadPriorities, 'a', { value: 5 }).reconcile()).writes).to.eql([]);
    await queued.label(inTeam({ [`${K}priority-class`]: 'b' })).reconcile();
    expect([queued.entry.spec.priority, queued.started]).to.eql([2, ['f-job-0']]);
  });

  const topology = (annotations) => ({
    spec: {
      jobs: 4,
      template: template({
        annotations: Object.fromEntries(
          Object.entries(annotations).map(([key, value]) => [`${K}podset-${key}`, value]),
        ),
      }),
    },
  });

  it('asks for the topology of its annotations, with ranks', async () => {
    const plugin = queuedFleet({}, { indexLabel: 'index', groups: { label: 'group', count: 2 } });
    const asked = topology({
      'required-topology': 'block',
      'slice-required-topology': 'rack',
      'slice-size': '2',
    });
    const [set] = (await Queued.waiting({ plugin, ...asked })).entry.spec.podSets;
    expect(JSON.parse(JSON.stringify(set.topologyRequest))).to.eql({
      ...{ required: 'block', podSetSliceRequiredTopology: 'rack', podSetSliceSize: 2 },
      ...{ podIndexLabel: 'index', subGroupIndexLabel: 'group', subGroupCount: 2 },
    });
  });

  for (const [options, message] of [
    [{ labels: inTeam({ [`${K}priority-class`]: 'no' }) }, 'WorkloadPriorityClass no, which does not exist'],
    [
      { labels: inTeam({ [`${K}max-exec-time-seconds`]: '0' }) },
      'max-exec-time-seconds must be a whole number',
    ],
    [topology({ 'required-topology': 'a', 'preferred-topology': 'b' }), 'cannot stand beside'],
    [topology({ 'unconstrained-topology': 'yes' }), 'must be true or false'],
    [topology({ 'slice-size': '2' }), 'need each other'],
    [topology({ 'slice-required-topology': 'a', 'slice-size': '5' }), 'from 1 to 4'],
    [
      topology({
        'slice-required-topology-constraints': '[{"topology":"a","size":4},{"topology":"b","size":3}]',
      }),
      'divides',
    ],
    [topology({ 'group-name': 'g' }), 'needs a required or preferred'],
    [topology({ 'group-name': 'g', 'required-topology': 'a' }), 'must stand on two pod sets'],
    [{ plugin: queuedFleet({ podSets: () => [] }) }, 'takes 1 to 18 pod sets'],
    [{ plugin: queuedFleet({}, { count: -1 }) }, 'its pod set "main": count'],
  ]) {
    it(`is not made, and nothing starts, where the Warning says: ${message}`, async () => {
      const queued = new Queued(options);
      expect((await queued.reconcile()).problems[0].message).to.include(message);
      expect([queued.entry, queued.started]).to.eql([undefined, []]);
    });
  }

  describe('after an edit', () => {
    it('is rewritten in place while it waits', async () => {
      const queued = await Queued.waiting();
      const { uid } = queued.entry.metadata;
      await queued
        .edit({ jobs: 3, template: template({ image: 'new' }) })
        .label({ [`${K}queue-name`]: 'b' })
        .reconcile();
      const { metadata, spec } = queued.entry;
      expect([metadata.uid, spec.queueName, countOf(queued)]).to.eql([uid, 'b', 3]);
      expect(spec.podSets[0].template.spec.containers[0].image).to.equal('new');
    });

    for (const [what, edit] of [
      ['more pods', { jobs: 2 }],
      ['larger pods', asking('2')],
      ['other nodes', asking('1', { nodeSelector: { a: 'b' } })],
    ]) {
      it(`is replaced for ${what}, once the pods have stopped`, async () => {
        const queued = await Queued.running({ spec: asking('1') });
        const { uid } = queued.entry.metadata;
        await queued.edit(edit).reconcile();
        expect([queued.started, queued.entry.metadata.uid]).to.eql([[], uid]);
        await queued.report().reconcile();
        expect(queued.entry.metadata.uid).not.to.equal(uid);
      });
    }

    it('stays admitted for a new image, a respelt quantity, and then a plugin that asks for more', async () => {
      const queued = await Queued.running({ spec: asking('1') });
      await queued.edit(asking('1000m', { image: 'new' })).reconcile();
      queued.plugin = queuedFleet({}, asking('2'));
      expect([(await queued.reconcile()).writes, queued.started]).to.eql([[], ['f-job-0']]);
      await queued.evict().settle();
      expect(queued.entry.spec.podSets[0].template.spec.containers[0].resources.requests.cpu).to.equal('2');
    });

    it('rolls no StatefulSet to resources that a new release asks for and Kueue has not admitted', async () => {
      const queued = await Queued.serving({ plugin: queuedService(asking('1')) });
      queued.plugin = queuedService(asking('8'));
      expect((await queued.reconcile()).writes).to.eql([]);
      queued.plugin = queuedService(asking('1', { image: 'new' }));
      expect((await queued.reconcile()).writes).to.eql(['update f-set']);
    });

    it('shrinks only when the pods have gone', async () => {
      const queued = await Queued.running({ spec: { jobs: 3 } });
      queued.intercept = ({ action }) =>
        action === 'delete' ? { outcome: 'refused', message: 'no', code: 403 } : undefined;
      await queued.edit({ jobs: 1 }).reconcile();
      expect(countOf(queued)).to.equal(3);
      queued.intercept = () => undefined;
      await queued.reconcile();
      expect([countOf(queued), queued.started]).to.eql([1, ['f-job-0']]);
    });

    it('keeps its queue while it runs, says so, and leaves it after the next stop', async () => {
      const queued = await Queued.running();
      const { problems, writes } = await queued.label({}).reconcile();
      expect([problems[0].reason, writes]).to.eql(['EditDeferred', []]);
      await queued.evict().settle();
      await queued.reconcile();
      expect([queued.entry, queued.job().spec.template.spec.nodeSelector]).to.eql([undefined, undefined]);
      expect(queued.started).to.eql(['f-job-0']);
    });
  });
});
