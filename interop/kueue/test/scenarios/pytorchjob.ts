import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { PYTORCHJOB } from '../../../../packages/cli/test/support/kueue-kinds.ts';
import { trueConditions } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { Queue } from '../support/queue.ts';

export const pyTorchJobScenarios = {
  async 'PyTorchJob that is scaled queues again at its new size, and does not fail'() {
    const { scene, queue } = await Queue.open(PYTORCHJOB, { workers: 3 });
    const edit = ({ spec }) => (spec.pytorchReplicaSpecs.Worker.replicas = 2);
    const run = Object.assign(await scene.submit('growing', { edit }), { podCount: 3 });
    await run.runsOn('spot');

    await queue.edit({ stopPolicy: 'Hold' });
    await queue.isHeldBy('Stopped');
    await scene.cluster.kubectl(
      'scale',
      'pytorchjob/growing',
      '--replicas=3',
      `--namespace=${scene.namespace}`,
    );
    await eventually(async () => expect((await queue.workloadOf(run)).spec.podSets[1].count).to.equal(3));
    await queue.waits(run);
    await run.stopped();

    const earlier = run.podsSeen();
    await queue.edit({ stopPolicy: 'None' });
    run.podCount = 4;
    await run.runsOn('spot', earlier);
    await queue.reports(run, 'PodsReady');
    expect(trueConditions(await run.read())).not.to.include('Failed');
  },

  async 'PyTorchJob that is activated again while its old pods terminate runs on another flavor, and does not fail'() {
    const { scene, queue } = await Queue.open(PYTORCHJOB);
    const run = await scene.submit('slow');
    const earlier = await run.runsOn('spot');
    const release = scene.cluster.nodes.holdTermination(run.pods);

    await queue.setActive(run, false);
    await queue.waits(run);
    await queue.offer('reserved');
    await queue.setActive(run, true);
    await eventually(async () => expect((await run.read()).spec.runPolicy.suspend).not.to.equal(true));

    release();
    await run.runsOn('reserved', earlier);
    await queue.reports(run, 'PodsReady');
    expect(trueConditions(await run.read())).not.to.include('Failed');
  },
};
