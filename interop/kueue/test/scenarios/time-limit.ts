import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { K, QUEUE } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { conditionOf } from '../support/history.ts';
import { Queue } from '../support/queue.ts';
import { warns } from '../support/runs.ts';

const EXCEEDED = { status: 'True', reason: 'DeactivatedDueToMaximumExecutionTimeExceeded' };

const limitedTo = (seconds: number) => ({
  labels: { [`${K}/queue-name`]: QUEUE, [`${K}/max-exec-time-seconds`]: String(seconds) },
});

/** Waits for the condition, and gives the second at which it came. */
function secondOf(queue, run, type: string, fields: object = { status: 'True' }) {
  return eventually(async () => {
    const condition = conditionOf(await queue.workloadOf(run), type);
    expect(condition, type).to.include(fields);
    return Date.parse(condition.lastTransitionTime) / 1000;
  });
}

/** Follows one admission until the limit has ended it, and gives its seconds. */
async function runsOut(queue, run) {
  const start = await secondOf(queue, run, 'Admitted');
  const end = await secondOf(queue, run, 'Evicted', EXCEEDED);
  await run.stopped();
  await queue.waits(run);
  await queue.isFree();
  return end - start;
}

export const timeLimitScenarios = {
  async 'stops at its time limit, and has the whole of it again once it is activated'(kind) {
    const limit = 12;
    const { scene, queue } = await Queue.open(kind);
    const run = await scene.submit('limited', limitedTo(limit));
    expect(await runsOut(queue, run)).to.be.at.least(limit);
    await warns(run, 'WorkloadDeactivated');

    const earlier = run.podsSeen();
    await queue.setActive(run, true);
    expect(await runsOut(queue, run)).to.be.at.least(limit);
    expect(run.podsSeen(earlier)).to.have.length(run.podCount);
  },

  async 'counts its time across an eviction, and afresh once it has run out'(kind) {
    const [limit, used] = [30, 10];
    const { scene, queue } = await Queue.open(kind);
    const run = await scene.submit('limited', limitedTo(limit));
    const start = await secondOf(queue, run, 'Admitted');
    await run.runsOn('spot');
    // Time is what the workload must use up.
    await eventually(() => Date.now() / 1000 >= start + used);
    await queue.edit({ stopPolicy: 'HoldAndDrain' });
    await queue.waits(run);
    const { accumulatedPastExecutionTimeSeconds: past } = (await queue.workloadOf(run)).status;
    expect(past).to.be.within(used, limit - 1);

    await queue.edit({ stopPolicy: 'None' });
    expect(await runsOut(queue, run)).to.be.within(limit - past, limit - 1);

    const earlier = run.podsSeen();
    await queue.setActive(run, true);
    await run.runsOn('spot', earlier);
    expect((await queue.workloadOf(run)).status).not.to.have.property('accumulatedPastExecutionTimeSeconds');
  },
};
