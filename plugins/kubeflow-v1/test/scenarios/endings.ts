import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { LiveJob, NEVER, THREE, type OperatorHandle, type Scenarios } from '../support/live-job.ts';

const EXIT_CODE = { Master: 1, Worker: { restartPolicy: 'ExitCode' } };

function gone(live: LiveJob) {
  return eventually(async () => expect(await live.uids(live.resource)).to.eql({}));
}

export const endingScenarios: Scenarios = {
  async 'fails at its deadline although nothing else happens'(live) {
    await live.submit({
      Worker: { pod: { schedulingGates: [{ name: 'never' }] } },
      runPolicy: { activeDeadlineSeconds: 3 },
    });
    const { status } = await live.reaches('Failed');
    expect(status.conditions.at(-1).message).to.include('deadline of 3 seconds');
    expect(Date.parse(status.completionTime) - Date.parse(status.startTime)).to.be.at.least(3000);
  },

  async 'replaces only the failed pod, as often as its backoff limit allows'(live) {
    const { nodes } = live.cluster;
    await live.submit({ ...EXIT_CODE, runPolicy: { backoffLimit: 2 } });
    await live.reaches('Running');
    const release = nodes.keepFailing(live.pod('worker-0'), { exitCode: 137 });
    const { status } = await live.reaches('Failed').finally(release);
    expect(status.conditions.at(-1).message).to.include('backoff limit of 2');
    expect([nodes.seen(live.pod('worker-0')).length, nodes.seen(live.pod('master-0')).length]).to.eql([3, 1]);
  },

  async 'warns that its other pods run on after a failure, and ends them when asked'(live) {
    await live.submit(NEVER);
    await live.reaches('Running');
    await live.cluster.nodes.fail(live.pod('worker-1'));
    await live.reaches('Failed');
    expect(await live.told('PodsLeftRunning')).to.include({ type: 'Warning' });
    await live.cluster.nodes.running(live.namespace, 2);
    await live.edit({ runPolicy: { cleanPodPolicy: 'Running' } });
    await live.has(['net-worker-1']);
  },
};

export function describeEndings(operator: OperatorHandle) {
  it('is deleted by its time to live after a failure by exit code, and each step is counted', async () => {
    const live = await LiveJob.submit({ ...EXIT_CODE, runPolicy: { ttlSecondsAfterFinished: 0 } });
    await live.reaches('Running');
    await live.cluster.nodes.fail(live.pod('worker-0'), { exitCode: 143 });
    await live.told('PyTorchJobRestarting');
    await live.cluster.nodes.fail(live.pod('worker-0'), { exitCode: 1 });
    await gone(live);
    expect(await operator.counts(live)).to.have.members(
      ['created', 'restarted', 'failed', 'deleted'].map((what) => `${what} pytorch 1`),
    );
  });

  it('succeeds when its Master succeeds as a Worker fails', async () => {
    const live = await LiveJob.submit(NEVER);
    await live.reaches('Running');
    await operator.whileDown(async () => {
      await live.cluster.nodes.fail(live.pod('worker-0'));
      await live.cluster.nodes.finish(live.pod('master-0'));
    });
    await live.reaches('Succeeded');
    await live.has(THREE);
  });
}
