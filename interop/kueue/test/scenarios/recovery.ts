// Recovery on request, which restarts the pods of a workload that Kueue has admitted.
import { workloadHistories } from '@coxswain/core/internal';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { K, type Run, type Scene } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { History } from '../support/history.ts';
import { Queue } from '../support/queue.ts';
import { showsStopped } from '../support/runs.ts';
import { timesOut } from './pods-ready.ts';
import { LAYOUT, nodesByRank, ONE_RACK } from './topology.ts';

const podSetOf = ({ metadata }) => metadata.labels[`${K}/podset`];

async function historyOf({ scene: { cluster, namespace }, object }: Run) {
  const labelSelector = `coxswain.dev/workload-uid=${object.metadata.uid}`;
  const [{ spec }] = await cluster.client.list(workloadHistories, { namespace, labelSelector });
  return spec;
}

function hasAttempts(run: Run, ...outcomes: string[]) {
  return eventually(async () => {
    const history = await historyOf(run);
    const said = history.attempts.map(({ outcome, readyAt }) => outcome ?? (readyAt ? 'ready' : 'starting'));
    expect(said).to.eql(outcomes);
    return history;
  });
}

/** Submits a workload that may recover once, and waits until both Kueue and the history know that it runs. */
async function startRecoverable(scene: Scene, queue: Queue, options = {}) {
  const edit = ({ metadata }) => (metadata.annotations = { 'coxswain.dev/max-recoveries': '1' });
  const run = await scene.submit('healing', { ...options, edit });
  const earlier = await run.runsOn('spot');
  await queue.reports(run, 'PodsReady');
  await hasAttempts(run, 'ready');
  return { run, earlier };
}

/** Fails a worker. The other pods keep terminating, and the recovery lasts, until the result is called. */
async function beginRecovery(run: Run, running) {
  const { cluster, kind } = run.scene;
  const release = cluster.nodes.holdTermination(run.pods);
  const { uid } = running.find((pod) => podSetOf(pod) === kind.workerPodSet).metadata;
  await cluster.nodes.fail(({ metadata }) => metadata.uid === uid, { exitCode: 42 });
  await hasAttempts(run, 'Recovered');
  await run.stopped();
  return release;
}

/** In no order, since a Job's pods get new names. */
const placementsOf = (pods) =>
  pods.map((pod) => [podSetOf(pod), pod.spec.nodeSelector, pod.spec.tolerations]);

export const keptAdmissionScenarios = {
  async 'keeps its admission through a recovery, and lets no waiting workload in'(kind) {
    const { scene, queue } = await Queue.open(kind);
    const { run, earlier } = await startRecoverable(scene, queue);
    const admitted = await queue.workloadOf(run);
    const { generation } = (await run.read()).metadata;
    const history = await History.record(scene);

    const release = await beginRecovery(run, earlier);
    await queue.reports(run, 'PodsReady', { status: 'False' });
    // A new workload makes Kueue look for quota now, while none of the pods is active.
    const waiting = await scene.submit('waiting');
    await queue.waits(waiting);
    release();

    const running = await run.runsOn('spot', earlier);
    expect(run.podsSeen(earlier), 'each pod is made once').to.have.length(run.podCount);
    expect(placementsOf(running)).to.have.deep.members(placementsOf(earlier));
    await hasAttempts(run, 'Recovered', 'ready');
    // After WaitForStart, Kueue would count from the admission, and evict a workload that has run for long.
    await eventually(() =>
      expect(history.conditionsOf(admitted).PodsReady).to.eql([
        'True Started',
        'False WaitForRecovery',
        'True Recovered',
      ]),
    );
    history.stop();
    expect((await queue.workloadOf(run)).metadata.uid).to.equal(admitted.metadata.uid);
    expect((await run.read()).metadata.generation, 'never suspended').to.equal(generation);
    expect(history.conditionsOf(admitted)).to.have.all.keys('QuotaReserved', 'Admitted', 'PodsReady');
    for (const { status } of history.versionsOf(admitted)) {
      expect(status.admission).to.eql(admitted.status.admission);
      expect(status.reclaimablePods ?? []).to.eql([]);
    }
    const versions = history.versionsOf(await queue.workloadOf(waiting));
    expect(versions.filter(({ status }) => status?.admission)).to.eql([]);
    expect(waiting.podsSeen()).to.eql([]);

    // So it was only the quota that held the other back.
    await queue.end(run);
    await waiting.runsOn('spot');
  },

  async 'has each rank on the same node after a recovery, where a topology placed it'(kind) {
    const { scene, queue } = await Queue.open(kind, LAYOUT);
    const { run, earlier } = await startRecoverable(scene, queue, { workerAnnotations: ONE_RACK });
    const admitted = await queue.workloadOf(run);

    const release = await beginRecovery(run, earlier);
    release();
    const running = await run.runsOn('spot', earlier);
    expect(nodesByRank(running, kind)).to.eql(nodesByRank(earlier, kind));
    expect(placementsOf(running)).to.have.deep.members(placementsOf(earlier));
    await hasAttempts(run, 'Recovered', 'ready');
    const { metadata, status } = await queue.workloadOf(run);
    expect(metadata.uid).to.equal(admitted.metadata.uid);
    expect(status.admission).to.eql(admitted.status.admission);
    expect(status.conditions.map(({ type }) => type)).not.to.include('Evicted');
  },
};

export const preemptedRecoveryScenarios = {
  async 'yields to a preemption during a recovery, and starts no pod until it is readmitted'(kind) {
    const { scene, queue } = await Queue.open(kind);
    const { run, earlier } = await startRecoverable(scene, queue);
    const release = await beginRecovery(run, earlier);

    const high = await queue.submitUrgent();
    await queue.reports(run, 'Evicted', { status: 'True', reason: 'Preempted' });
    await showsStopped(run);
    release();
    await high.runsOn('spot');
    await queue.waits(run);
    // This is the moment at which the recovery would have made the new pods.
    await eventually(async () => expect(await historyOf(run)).not.to.have.property('restartsAt'));
    await hasAttempts(run, 'Recovered');
    expect(run.podsSeen(earlier)).to.eql([]);

    await queue.offer('spot', 'reserved');
    await run.runsOn('reserved', earlier);
    await queue.reports(run, 'PodsReady');
    const { totals } = await hasAttempts(run, 'Recovered', 'ready');
    expect(totals).to.include({ recoveries: 1, infrastructureRecoveries: 0 });
    await Promise.all([queue.end(run), queue.end(high)]);
    await queue.isFree();
  },
};

/** For a Kueue with a short `recoveryTimeout`. */
export const slowRecoveryScenarios = {
  async 'is evicted when a recovery takes too long, and runs again with that failure counted once'(kind) {
    const { scene, queue } = await Queue.open(kind);
    const { run, earlier } = await startRecoverable(scene, queue);
    // An admission outlasts its quota, and without this the next would follow the eviction within a second.
    await queue.offer();
    const release = await beginRecovery(run, earlier);
    await timesOut(queue, run, 'WaitForRecovery');
    await showsStopped(run);
    release();
    await queue.waits(run);
    await queue.isFree();

    await queue.offer('reserved');
    await run.runsOn('reserved', earlier);
    await queue.reports(run, 'PodsReady');
    const { totals } = await hasAttempts(run, 'Recovered', 'ready');
    expect(totals).to.include({ recoveries: 1, infrastructureRecoveries: 0 });
  },
};
