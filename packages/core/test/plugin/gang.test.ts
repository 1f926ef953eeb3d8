import { child, jobs, pods } from '@coxswain/sdk';
import { volcanoPodGroups } from '@coxswain/sdk/distributed';
import { expect } from 'chai';
import { configOf } from '../../src/manager/config.ts';
import { withGang } from '../../src/plugin/gang.ts';
import { fleetPlugin, template } from '../support/fleet.ts';
import { asking, Queued, queuedFleet, queuedService } from '../support/queued.ts';

const groupsOf = (queued) => queued.store.list(queued.plugin.owns({})[0]);
const unqueued = (plugin, spec, annotations) => Queued.waiting({ plugin, spec, labels: {}, annotations });

describe('a gang made of pod sets', () => {
  it('is a Volcano PodGroup that every pod joins, in the queue that the workload names', async () => {
    const spec = { jobs: 2, pods: 1, ...asking('500m', { priorityClassName: 'high' }) };
    const queued = await unqueued(withGang(queuedFleet(), 'volcano'), spec, {
      'scheduling.volcano.sh/queue-name': 'q',
    });
    const [group] = groupsOf(queued);
    expect(group.spec).to.eql({
      minMember: 3,
      minResources: { cpu: '1500m' },
      queue: 'q',
      priorityClassName: 'high',
    });
    const pod = queued.job().spec.template;
    expect([pod.spec.schedulerName, pod.metadata.annotations['scheduling.k8s.io/group-name']]).to.eql([
      'volcano',
      group.metadata.name,
    ]);
  });

  it('exists only while the workload is admitted, at the admitted size', async () => {
    const queued = await Queued.waiting({
      plugin: withGang(queuedFleet({}, { minCount: 1 }), 'second'),
      spec: { jobs: 3 },
    });
    expect(groupsOf(queued)).to.eql([]);
    await queued.admit('spot', { count: 2 }).settle();
    const [{ metadata, spec }] = groupsOf(queued);
    expect(spec.minMember).to.equal(2);
    expect(queued.job().spec.template.metadata.labels['scheduling.x-k8s.io/pod-group']).to.equal(
      metadata.name,
    );
    await queued.evict().settle();
    expect(groupsOf(queued)).to.eql([]);
  });

  it('rolls no running StatefulSet when it is turned on, and is made at the next resume', async () => {
    const queued = await Queued.serving({ plugin: queuedService(asking('1')), labels: {} });
    queued.plugin = withGang(queued.plugin, 'volcano');
    expect((await queued.reconcile()).writes).to.eql([]);
    await queued.edit({ suspend: true }).reconcile();
    await queued.reportSet().edit({ suspend: false }).reconcile();
    const { replicas, template } = queued.statefulSet.spec;
    expect([groupsOf(queued).length, replicas, template.spec.schedulerName]).to.eql([1, 2, 'volcano']);
  });

  it('takes no replacement alone while the other pods run outside it', async () => {
    const queued = await unqueued(queuedFleet(), { jobs: 1, pods: 1 });
    queued.plugin = withGang(queuedFleet(), 'volcano');
    queued.store.remove(pods, 'f-pod-0');
    await queued.reconcile();
    expect([groupsOf(queued), queued.store.get(pods, 'f-pod-0').spec.schedulerName]).to.eql([[], undefined]);
  });

  it('is made again when it is deleted under its pods', async () => {
    const queued = await unqueued(withGang(queuedFleet(), 'volcano'));
    queued.store.remove(queued.plugin.owns({})[0], groupsOf(queued)[0].metadata.name);
    await queued.reconcile();
    expect(groupsOf(queued)).to.have.length(1);
  });

  it('leaves out a set whose children wait for the others', async () => {
    const plugin = queuedFleet({
      podSets: ({ spec }) =>
        ['server', 'client'].map((name) => ({ name, count: 1, template: spec.template })),
      children: ({ spec }) =>
        ['server', 'client'].map((name) =>
          child(jobs, {
            name,
            podSet: name,
            held: name === 'client' && !spec.note,
            build: () => ({ spec: { template: spec.template } }),
          }),
        ),
    });
    const queued = await unqueued(withGang(plugin, 'volcano'));
    expect(groupsOf(queued)[0].spec.minMember).to.equal(1);
    await queued.edit({ note: 'serving' }).reconcile();
    expect(groupsOf(queued)[0].spec.minMember).to.equal(2);
  });

  for (const [what, options] of [
    ['are in a gang already', { labels: { 'scheduling.x-k8s.io/pod-group': 'theirs' } }],
    ['name another scheduler', { schedulerName: 'theirs' }],
  ]) {
    it(`is not made for pods that ${what}`, async () => {
      const queued = await unqueued(withGang(queuedFleet(), 'volcano'), { template: template(options) });
      expect([groupsOf(queued), queued.job().spec.template.spec.schedulerName]).to.eql([
        [],
        options.schedulerName,
      ]);
    });
  }

  for (const [plugin, gangScheduler, cause] of [
    [fleetPlugin(), 'volcano', 'the plugin declares no podSets'],
    [queuedFleet({ owns: [jobs, volcanoPodGroups] }), 'volcano', 'the plugin makes its own PodGroups'],
    [queuedFleet(), 'Not A Name', ''],
  ]) {
    it(`is refused at the start with the scheduler ${gangScheduler}: ${cause}`, () => {
      const start = () => configOf({ plugins: [plugin], perPlugin: { fleet: { gangScheduler } } });
      expect(start).to.throw(`perPlugin.fleet.gangScheduler: ${cause}`);
    });
  }
});
