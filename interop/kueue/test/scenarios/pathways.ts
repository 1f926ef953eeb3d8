import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { PATHWAYSJOB } from '../../../../packages/cli/test/support/kueue-kinds.ts';
import { K, QUEUE } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { Queue } from '../support/queue.ts';

const inQueue = (name) => ({ metadata: { labels: { [`${K}/queue-name`]: name } } });

async function suspendsAndMoves(queue, run) {
  const earlier = await run.runsOn('spot');
  await run.patch({ spec: { suspend: true } });
  await queue.reports(run, 'Evicted', { status: 'True', reason: 'Deactivated' });
  await run.stopped();
  await queue.waits(run);
  await queue.isFree();
  await run.shows('Suspended');

  await queue.offer();
  await run.patch({ spec: { suspend: false } });
  await eventually(async () => (await queue.workloadOf(run)).spec.active === true);
  await queue.reports(run, 'Requeued');
  expect(run.podsSeen(earlier), 'it queues again').to.eql([]);
  await queue.offer('reserved');
  await run.runsOn('reserved', earlier);
  await run.shows('Running');
  expect((await run.read()).status.restarts ?? 0).to.equal(0);
}

export const pathwaysScenarios = {
  async 'PathwaysJob gives up its quota while spec.suspend is set, and then queues again'() {
    const { scene, queue } = await Queue.open(PATHWAYSJOB);
    await suspendsAndMoves(queue, await scene.submit('paused'));
  },

  async 'PathwaysJob goes to the default queue when it names none, and is suspended there too'() {
    const { scene, queue } = await Queue.open(PATHWAYSJOB, { name: 'default' });
    const run = await scene.submit('unnamed', { labels: {} });
    await suspendsAndMoves(queue, run);
    expect((await queue.workloadOf(run)).spec.queueName).to.equal('default');
  },

  async 'PathwaysJob that is suspended while it waits does not take quota that comes free'() {
    const { scene, queue } = await Queue.open(PATHWAYSJOB, { pools: [] });
    const paused = await scene.submit('paused');
    await queue.waits(paused);
    await paused.patch({ spec: { suspend: true } });
    await eventually(async () => (await queue.workloadOf(paused)).spec.active === false);
    await queue.offer('spot');
    await (await scene.submit('later')).runsOn('spot');
    expect(paused.podsSeen()).to.eql([]);
  },

  async 'PathwaysJob changes queue while it waits, and reports in an Event that Kueue refuses it later'() {
    const { scene, queue } = await Queue.open(PATHWAYSJOB);
    await queue.addLocalQueue('other');
    const run = await scene.submit('moving', inQueue('missing').metadata);
    await queue.waits(run);
    await run.patch(inQueue(QUEUE));
    const running = await run.runsOn('spot');

    await run.patch(inQueue('other'));
    await eventually(async () => {
      const warnings = (await scene.cluster.events(run.object)).filter(({ type }) => type === 'Warning');
      expect(warnings.map(({ message }) => message).join('\n')).to.match(/queue-name.*immutable/);
    });
    expect((await queue.workloadOf(run)).spec.queueName).to.equal(QUEUE);
    expect(run.podsSeen(running)).to.eql([]);

    // The refusal must not block a suspension, after which Kueue accepts the change.
    await run.patch({ spec: { suspend: true } });
    await run.stopped();
    await eventually(async () =>
      expect((await run.queued()).metadata)
        .to.have.property('labels')
        .that.includes(inQueue('other').metadata.labels),
    );
  },
};
