// For the kinds whose suspend field Kueue leaves to their owner.
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { PATHWAYSJOB } from '../../../../packages/cli/test/support/kueue-kinds.ts';
import { Queue } from '../support/queue.ts';
import { showsStopped } from '../support/runs.ts';

async function suspendsAndMoves(queue, run) {
  const earlier = await run.runsOn('spot');
  await run.patch({ spec: { suspend: true } });
  await queue.reports(run, 'Evicted', { status: 'True', reason: 'Deactivated' });
  await run.stopped();
  await queue.waits(run);
  await queue.isFree();
  await showsStopped(run);

  await queue.offer();
  await run.patch({ spec: { suspend: false } });
  await eventually(async () => (await queue.workloadOf(run)).spec.active === true);
  await queue.reports(run, 'Requeued');
  expect(run.podsSeen(earlier), 'it queues again').to.eql([]);
  await queue.offer('reserved');
  await run.runsOn('reserved', earlier);
  if (run.scene.kind !== PATHWAYSJOB) return;
  await run.shows('Running');
  expect((await run.read()).status.restarts ?? 0).to.equal(0);
}

export const suspensionScenarios = {
  async 'gives up its quota while spec.suspend is set, and then queues again'(kind) {
    const { scene, queue } = await Queue.open(kind);
    await suspendsAndMoves(queue, await scene.submit('paused'));
  },

  async 'that is suspended while it waits does not take quota that comes free'(kind) {
    const { scene, queue } = await Queue.open(kind, { pools: [] });
    const paused = await scene.submit('paused');
    await queue.waits(paused);
    await paused.patch({ spec: { suspend: true } });
    await eventually(async () => (await queue.workloadOf(paused)).spec.active === false);
    await queue.offer('spot');
    await (await scene.submit('later')).runsOn('spot');
    expect(paused.podsSeen()).to.eql([]);
  },
};

export const defaultQueueScenarios = {
  async 'goes to the default queue when it names none, and is suspended there too'(kind) {
    const { scene, queue } = await Queue.open(kind, { name: 'default' });
    const run = await scene.submit('unnamed', { labels: {} });
    await eventually(() => expect(run.podsSeen()).to.have.length.at.least(run.podCount));
    const gates = run.podsSeen().flatMap(({ spec }) => spec.schedulingGates ?? []);
    expect(gates, 'no pod is queued by itself').to.eql([]);
    await suspendsAndMoves(queue, run);
    expect((await queue.workloads()).map(({ spec }) => spec.queueName)).to.eql(['default']);
  },
};
