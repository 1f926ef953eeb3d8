import { jobs, pods } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { entry, key } from '../support/fixtures.ts';
import { FRAGILE } from '../support/scene.ts';
import type { Scenarios } from '../support/scene.ts';

export const restartsScenarios: Scenarios = {
  async 'restarts the restarts example for free on a disruption, and fails it on bad input'(scene) {
    const { nodes } = scene.cluster;
    await scene.applyExample('restarts.yaml');
    await scene.running(2);
    const release = nodes.holdTermination(scene.podsOf('chains', 1));
    await nodes.evict(scene.podsOf('chains', 0));
    await scene.untilEvent('RestartJobSetAndIgnoreMaxRestartsFailurePolicyAction');
    // BlockingRecreate: the first Job is gone, and is not made again while the second lingers.
    await scene.untilJobs('chains-1');
    release();
    await scene.onAttempt(1, 2);
    const { status } = await scene.untilCondition('RestartingJobSet=False JobsReady');
    expect(status).to.include({ restarts: 1 }).and.not.have.property('restartsCountTowardsMax');

    await nodes.fail(scene.podsOf('chains', 1), { exitCode: 2 });
    await scene.untilCondition('Failed=True FailJobSetFailurePolicyAction');
    await scene.untilJobs('chains-1');
    expect((await scene.untilEvent('FailJobSetFailurePolicyAction')).message).to.include('anneal-chains-1');
  },

  async 'makes each Job again as soon as its own predecessor is gone'(scene) {
    await scene.create([entry('a', 2, FRAGILE)], { failurePolicy: { maxRestarts: 1 } });
    await scene.running(2);
    const release = scene.cluster.nodes.holdTermination(scene.podsOf('a', 1));
    await scene.cluster.nodes.fail(scene.podsOf('a', 0));
    await scene.onAttempt(1, 1);
    expect((await scene.get(jobs, 'js-a-1')).metadata).to.have.property('deletionTimestamp');
    release();
    await scene.onAttempt(1, 2);
  },

  async 'restarts one Job alone, until the restarts are used up'(scene) {
    await scene.create([entry('a', 2, FRAGILE)], {
      failurePolicy: { maxRestarts: 1, rules: [{ name: 'alone', action: 'RestartJob' }] },
    });
    await scene.running(2);
    await scene.cluster.nodes.fail(scene.podsOf('a', 1));
    await scene.running(1, { [key('job-restart-attempt')]: '1' });
    await scene.untilEvent('RestartJobFailurePolicyAction');
    expect(new Set(scene.writes({ verb: 'delete' }).map(({ name }) => name))).to.have.all.keys('js-a-1');
    await scene.cluster.nodes.fail(scene.podsOf('a', 0));
    const { status } = await scene.untilCondition('Failed=True ReachedMaxRestarts');
    expect(status.replicatedJobsStatus[0].jobRestarts).to.deep.equal([0, 1]);
  },

  async 'cuts the reason of an Event to fit'(scene) {
    const name = 'x'.repeat(128);
    await scene.create([entry('a', 1, FRAGILE)], {
      failurePolicy: { maxRestarts: 1, rules: [{ name, action: 'RestartJobSet' }] },
    });
    await scene.cluster.nodes.fail(scene.namespace);
    await eventually(async () => {
      const events = await scene.cluster.events(await scene.get());
      return events.some(({ reason }) => reason.startsWith('FailurePolicy_x') && reason.length <= 128);
    });
  },

  async "answers the pods' agents, and fails when they restart too often"(scene) {
    const job = { parallelism: 2, completions: 2, backoffLimit: 2147483647, podReplacementPolicy: 'Failed' };
    await scene.create([entry('a', 1, { job })], {
      failurePolicy: { maxRestarts: 1, restartStrategy: 'InPlaceRestart' },
    });
    const [first, second] = await scene.running(2);
    const report = ({ metadata }, attempt) =>
      scene.merge(pods, metadata.name, {
        metadata: { annotations: { [key('in-place-restart-attempt')]: String(attempt) } },
      });

    await Promise.all([report(first, 0), report(second, 0)]);
    await scene.untilStatus({ currentInPlaceRestartAttempt: 0 });
    await report(first, 1);
    await scene.untilStatus({ currentInPlaceRestartAttempt: 0, previousInPlaceRestartAttempt: 0 });
    await report(second, 1);
    await scene.untilStatus({ currentInPlaceRestartAttempt: 1, restarts: 0 });
    await report(second, 2);
    await scene.untilCondition('Failed=True ReachedMaxRestarts');
  },
};
