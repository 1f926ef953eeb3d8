// What Kueue does itself for the kinds that it knows, and the core for the others.
import { priorityClasses as podPriorityClasses } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { K, QUEUE } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { namespaces } from '../../../../packages/testkit/src/kinds.ts';
import { History } from '../support/history.ts';
import { SCAFFOLD } from '../support/pod-set-kinds.ts';
import { priorityClasses, Queue } from '../support/queue.ts';
import { submitSized, warns } from '../support/runs.ts';

function hasPriority(queue, run, { group, kind }, name: string, priority: number) {
  return eventually(async () => {
    const { spec } = await queue.workloadOf(run);
    expect(spec).to.deep.include({ priority, priorityClassRef: { group, kind, name } });
  });
}

export const podSetScenarios = {
  async 'takes its priority from a class that it waits for, follows its label, and else asks its pods'(kind) {
    const { scene, queue } = await Queue.open(kind);
    const { cluster, namespace } = scene;
    const [low, high] = [`${namespace}-low`, `${namespace}-high`];
    const addClass = (of, name, value) => cluster.client.create(of, { metadata: { name }, value });
    const inClass = (name) => ({ labels: { [`${K}/queue-name`]: QUEUE, [`${K}/priority-class`]: name } });
    const run = await scene.submit('labelled', inClass(low));
    await warns(run, 'PriorityClassNotFound');
    expect(await queue.workloads()).to.eql([]);

    await addClass(priorityClasses, low, 10);
    await addClass(priorityClasses, high, 30);
    const running = await run.runsOn('spot');
    await hasPriority(queue, run, priorityClasses, low, 10);
    await run.patch({ metadata: inClass(high) });
    await hasPriority(queue, run, priorityClasses, high, 30);

    await addClass(podPriorityClasses, namespace, 20);
    const edit = ({ spec }) => (spec.template.spec.priorityClassName = namespace);
    const between = await scene.submit('between', { edit });
    await hasPriority(queue, between, podPriorityClasses, namespace, 20);
    await queue.waits(between);
    expect(run.podsSeen(running)).to.eql([]);
    await run.patch({ metadata: inClass(low) });
    await between.runsOn('spot');
  },

  async 'is never edited, and starts afresh when it is preempted and admitted again at once'(kind) {
    const { scene, queue } = await Queue.open(kind, {
      spec: { flavorFungibility: { whenCanPreempt: 'MayStopSearch' } },
    });
    const { cluster, namespace } = scene;
    const history = await History.record(scene);
    const run = await scene.submit('low');
    const earlier = await run.runsOn('spot');
    await queue.reports(run, 'PodsReady');
    await queue.offer('spot', 'reserved');
    await queue.submitUrgent();
    await run.runsOn('reserved', earlier);

    // After WaitForRecovery, Kueue would give the new pods the time for a recovery and not that for a start.
    const workload = await queue.workloadOf(run);
    await eventually(() => {
      const said = history.conditionsOf(workload).PodsReady;
      expect(said.slice(-3)).to.eql(['True Started', 'False WaitForStart', 'True Started']);
    });
    history.stop();
    const ownersPart = ({ metadata: { labels, annotations, finalizers, generation }, spec }) => ({
      metadata: { labels, annotations, finalizers, generation },
      spec,
    });
    expect(ownersPart(await run.read())).to.eql(ownersPart(run.object));
    const writes = cluster.writes({ namespace, resource: kind.resource.plural });
    expect([...new Set(writes.map(({ subresource }) => subresource))]).to.eql(['status']);
  },

  async 'lets its namespace finish deleting while it runs, and frees its quota'(kind) {
    const { scene, queue } = await Queue.open(kind);
    const { client } = scene.cluster;
    await (await scene.submit('doomed')).runsOn('spot');
    const { metadata } = await client.get(namespaces, { name: scene.namespace });
    await client.delete(namespaces, metadata, { propagation: 'Background' });
    await eventually(async () => expect(await client.get(namespaces, metadata)).to.equal(undefined));
    await queue.isFree();
  },
};

export const reclaimScenario = {
  async 'MyKind gives back the quota of a pod that has succeeded, and does not ask for it again'() {
    const { scene, queue } = await Queue.open(SCAFFOLD);
    const run = await scene.submit('halved');
    const earlier = await run.runsOn('spot');
    const next = await submitSized(scene, 'next', 1);
    await queue.waits(next);

    await scene.cluster.nodes.finish(earlier[0]);
    await next.runsOn('spot');
    expect((await queue.workloadOf(run)).status.reclaimablePods).to.eql([{ name: 'main', count: 1 }]);

    await queue.setActive(run, false);
    await queue.waits(run);
    await queue.setActive(run, true);
    run.podCount = 1;
    await run.runsOn('spot', earlier);
    await queue.reports(run, 'PodsReady');
    expect((await queue.workloadOf(run)).status.admission.podSetAssignments[0]).to.include({ count: 1 });
    await queue.end(run);
  },
};
