// Beside a LocalQueue `default`, Kueue takes every child whose owner it does not know.
import { expect } from 'chai';
import { QUEUE } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { Queue } from '../support/queue.ts';
import { warns } from '../support/runs.ts';

export const unlistedScenarios = {
  async 'makes no child beside a default queue, and names the setting that Kueue lacks'(kind) {
    const { scene, queue } = await Queue.open(kind);
    const { cluster, namespace } = scene;
    await queue.addLocalQueue('default');
    const { kind: name, version, group } = kind.resource;
    for (const run of [await scene.submit('named'), await scene.submit('unnamed', { labels: {} })])
      expect(await warns(run, 'NotListedInKueue')).to.contain(`${name}.${version}.${group}`);
    expect(await cluster.client.list(kind.child, { namespace })).to.eql([]);
    expect(await queue.workloads()).to.eql([]);
  },
};

export const listedScenarios = {
  async 'runs in the queue that it names beside a default queue, which takes no child'(kind) {
    const { scene, queue } = await Queue.open(kind);
    await queue.addLocalQueue('default');
    const run = await scene.submit('named');
    await run.runsOn('spot');
    await queue.reports(run, 'PodsReady');
    expect((await queue.workloads()).map(({ spec }) => spec.queueName)).to.eql([QUEUE]);
  },
};
