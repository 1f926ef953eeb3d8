import { pods, type Pod } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { LiveJob, NEVER, THREE, type OperatorHandle, type Scenarios } from '../support/live-job.ts';

/** The job that is the easiest to fail. */
const FRAGILE = { ...NEVER, runPolicy: { backoffLimit: 0 } };
const QUEUED = { ...NEVER, runPolicy: { backoffLimit: 0, suspend: true } };

const placementOn = (pool: string) => ({ nodeSelector: { [pool]: 'yes' }, labels: { [pool]: 'yes' } });

function expectOnlyOn(pool: string, other: string, all: Pod[]) {
  expect(all).to.have.length(3);
  for (const { metadata, spec } of all) {
    expect([spec.nodeSelector, spec.nodeName]).to.eql([{ [pool]: 'yes' }, `v1-${pool}`]);
    expect(metadata.labels)
      .to.include({ [pool]: 'yes' })
      .and.not.have.property(other);
  }
}

/** Waits until the job runs with none of these pods. */
async function runsAnew(live: LiveJob, old: object) {
  await eventually(async () => {
    const running = await live.cluster.nodes.running(live.namespace, 3);
    for (const { metadata } of running) expect(Object.values(old)).not.to.include(metadata.uid);
  });
  await live.reaches('Running');
}

export const moveScenarios: Scenarios = {
  async 'survives a resume while its old pods terminate, and its State is not Suspended meanwhile'(live) {
    await live.submit(FRAGILE);
    await live.reaches('Running');
    const old = await live.uids();
    const release = live.cluster.nodes.holdTermination(live.namespace);
    try {
      await live.suspend();
      await live.reaches('Suspended');
      await live.suspend(false);
      await live.told('PyTorchJobResumed');
      const table = await live.cluster.kubectl('get', '-n', live.namespace, 'pytorchjob', 'net');
      expect(table).to.match(/^net +Created /m);
      expect(await live.uids()).to.eql(old);
    } finally {
      release();
    }
    await runsAnew(live, old);
  },

  async 'survives the drain of a node, and keeps the pods that were elsewhere'(live) {
    const { nodes } = live.cluster;
    // Other tests' pods do not tolerate these nodes.
    const key = live.namespace;
    const nodeOf = (name: string) => ({
      name: `${key}-${name}`,
      labels: { [key]: 'yes' },
      taints: [{ key, effect: 'NoSchedule' }],
    });
    const pod = { nodeSelector: { [key]: 'yes' }, tolerations: [{ key, operator: 'Exists' }] };
    await nodes.add(nodeOf('old'));
    await live.submit({ ...FRAGILE, Worker: { ...NEVER.Worker, pod } });
    await live.reaches('Running');
    const { 'net-master-0': master, ...workers } = await live.uids();
    await nodes.add(nodeOf('new'));

    const release = nodes.holdTermination(live.namespace);
    const drained = live.cluster.kubectl('drain', `${key}-old`);
    await Promise.all([drained, live.reaches('Restarting').finally(release)]);
    await runsAnew(live, workers);
    expect(await live.uids()).to.include({ 'net-master-0': master });
    expect((await live.until(pods, 'net-worker-1')).spec.nodeName).to.equal(`${key}-new`);
  },

  async 'survives a move between flavors, and takes nothing of the first along'(live) {
    const { kueue, nodes } = live.cluster;
    await live.submit(QUEUED);
    await kueue.admit(await live.reaches('Suspended'), placementOn('spot'));
    await live.reaches('Running');
    expectOnlyOn('spot', 'reserved', await nodes.running(live.namespace, 3));
    const old = await live.uids();

    await kueue.evict(await live.read());
    await kueue.admit(await live.read(), placementOn('reserved'));
    await runsAnew(live, old);
    await eventually(() => expectOnlyOn('reserved', 'spot', nodes.seen(live.namespace).slice(3)));
    await live.has(THREE);
  },

  async 'loses its pods and Services on a suspend, the succeeded ones too'(live) {
    await live.submit();
    await live.reaches('Running');
    await live.cluster.nodes.finish(live.pod('worker-0'));
    await live.suspend();
    await live.has([]);
    await live.told('SuccessfulDeletePod');
    await live.told('SuccessfulDeleteService');
  },

  async 'keeps its running pods through an edit'(live) {
    await live.submit();
    await live.reaches('Running');
    const old = await live.uids();
    await live.edit({
      pytorchReplicaSpecs: { Worker: { template: { spec: { nodeSelector: { spot: 'yes' } } } } },
    });
    await live.told('EditDeferred');
    await live.reconciled();
    expect(await live.uids()).to.eql(old);
  },
};

export function describeMoves(operator: OperatorHandle) {
  it('moves when a suspend, an edit and a resume are seen as one change', async () => {
    const live = await LiveJob.submit(QUEUED);
    const { kueue, nodes, client } = live.cluster;
    await kueue.admit(await live.reaches('Suspended'), placementOn('spot'));
    await live.reaches('Running');
    const old = await live.uids();
    await operator.whileDown(async () => {
      await kueue.evict(await live.read());
      const { labels, nodeSelector } = placementOn('reserved');
      const role = { template: { metadata: { labels }, spec: { nodeSelector } } };
      const spec = { runPolicy: { suspend: false }, pytorchReplicaSpecs: { Master: role, Worker: role } };
      await client.patch(
        live.resource,
        live.ref('net'),
        { type: 'merge', body: { spec } },
        { fieldManager: 'kueue' },
      );
    });
    await runsAnew(live, old);
    expectOnlyOn('reserved', 'spot', await nodes.running(live.namespace, 3));
    await live.told('PlacementChanged');
  });

  it('is not counted or announced again after a restart of the operator, running or suspended', async () => {
    const [live, queued] = await Promise.all([LiveJob.submit(), LiveJob.submit(QUEUED)]);
    await Promise.all([live.told('PyTorchJobRunning'), queued.told('PyTorchJobSuspended')]);
    const writes = () => [
      live.writes('pytorchjobs').length,
      queued.cluster.writes({ namespace: queued.namespace }).length,
    ];
    const before = writes();
    await operator.whileDown();
    await queued.edit({ nprocPerNode: '2' });
    await live.reconciled();
    expect([writes(), await operator.counts(live)]).to.eql([before, []]);
  });
}
