import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { PATHWAYSJOB } from '../../../../packages/cli/test/support/kueue-kinds.ts';
import { K, QUEUE } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { Queue } from '../support/queue.ts';

const inQueue = (name) => ({ metadata: { labels: { [`${K}/queue-name`]: name } } });

export const pathwaysScenarios = {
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
