import { jobs, pods } from '@coxswain/sdk';
import { expect } from 'chai';
import { LookupFailure } from '../../../src/plugin/lookups.ts';
import { template } from '../../support/fleet.ts';
import { flavors, K, localQueues, Queued, queuedFleet, spotToleration } from '../../support/queued.ts';
import { workloads } from '../../support/queued.ts';

const podOf = (queued) => queued.job().spec.template;
const unlistable = { tryList: () => new LookupFailure({ kind: workloads }, 'forbidden') };
const noKueue = { tryList: () => 'not-installed' };

describe('a workload that is queued as pod sets', () => {
  it('starts only once admitted, with the placement, and its own object is never edited', async () => {
    const queued = await Queued.waiting({ spec: { pods: 1 } });
    const { spec, metadata } = JSON.parse(JSON.stringify(queued.workload));
    await queued.reserve().reconcile();
    expect(queued.started).to.eql([]);
    await queued.admit().reconcile();
    expect(queued.started).to.eql(['f-job-0', 'f-pod-0']);
    for (const pod of [podOf(queued), queued.store.get(pods, 'f-pod-0')]) {
      expect(pod.spec).to.deep.include({ nodeSelector: { pool: 'spot' }, tolerations: [spotToleration] });
      expect(pod.metadata.labels).to.include({
        [`${K}podset`]: 'main',
        [`${K}local-queue-name`]: 'team',
        [`${K}cluster-queue-name`]: 'pool',
      });
      expect(pod.metadata.annotations).to.include({ [`${K}workload`]: queued.entry.metadata.name });
    }
    expect(queued.workload).to.deep.include({ spec, metadata });
    expect(queued.reasons).to.eql(['CreatedWorkload', 'Started']);
  });

  it('is quiet while it waits, and while it runs', async () => {
    for (const queued of [await Queued.waiting(), await Queued.running()])
      expect((await queued.reconcile()).writes).to.eql([]);
  });

  it('keeps its quota until its pods have stopped, and then moves', async () => {
    const queued = await Queued.running();
    queued.time += 90_500;
    const { waitsFor } = await queued.evict().reconcile();
    expect([queued.started, queued.condition('QuotaReserved')]).to.eql([[], 'True QuotaReserved']);
    expect(waitsFor).to.include('f-job-0');
    expect(queued.events.at(-1).message).to.include('Kueue evicted it (Preempted)');

    await queued.report().reconcile();
    expect(['QuotaReserved', 'Admitted', 'PodsReady'].map((type) => queued.condition(type))).to.eql([
      'False Pending',
      'False NoReservation',
      'False WaitForStart',
    ]);
    expect(queued.entry.status).to.include({ accumulatedPastExecutionTimeSeconds: 90 });
    expect(queued.entry.status.admission).to.equal(undefined);
    await queued.admit('reserved').reconcile();
    expect([podOf(queued).spec.nodeSelector, podOf(queued).spec.tolerations]).to.eql([
      { reserved: 'true' },
      undefined,
    ]);
  });

  it('keeps its quota while a Job may have pods that it has not counted', async () => {
    const queued = await Queued.waiting();
    await queued.admit().reconcile();
    const { requeueAfterMs } = await queued.evict().reconcile();
    expect(queued.condition('QuotaReserved')).to.equal('True QuotaReserved');
    queued.time += Math.max(requeueAfterMs, 2750);
    await queued.reconcile();
    expect(queued.condition('QuotaReserved')).to.equal('False Pending');
  });

  it('waits for a terminating pod, but not for ever', async () => {
    const queued = await Queued.running({ spec: { jobs: 0, pods: 1 } });
    const deletionTimestamp = new Date(queued.time + 30_000).toISOString();
    queued.change(
      ({ metadata }) => Object.assign(metadata, { deletionTimestamp }),
      pods,
      queued.store.get(pods, 'f-pod-0'),
    );
    expect((await queued.evict().reconcile()).requeueAfterMs).to.equal(90_000);
    expect(queued.condition('QuotaReserved')).to.equal('True QuotaReserved');
    queued.time += 90_000;
    await queued.reconcile();
    expect(queued.condition('QuotaReserved')).to.equal('False Pending');
  });

  for (const [reason, requeued] of [
    ['Preempted', 'True Preempted'],
    ['NodeFailures', 'True NodeFailures'],
    ['PodsReadyTimeout', 'False PodsReadyTimeout'],
    ['DeactivatedDueToAdmissionCheck', 'False Deactivated'],
  ]) {
    it(`is left as Requeued ${requeued} after the eviction ${reason}`, async () => {
      const queued = await Queued.running();
      await queued.evict(reason).settle();
      expect(queued.condition('Requeued')).to.equal(requeued);
    });
  }

  it('stops at an eviction although its plugin throws and Kueue takes no write', async () => {
    const queued = await Queued.running();
    const fail = () => expect.fail('broken');
    queued.plugin = queuedFleet({ podSets: fail, children: fail });
    queued.intercept = ({ kind }) =>
      kind.kind === 'Workload' ? { outcome: 'refused', message: 'down', code: 500 } : undefined;
    const { problems, retry } = await queued.evict().settle();
    expect([queued.started, retry]).to.eql([[], true]);
    expect(problems.at(-1).message).to.include('down');
    queued.intercept = () => undefined;
    await queued.reconcile();
    expect(queued.condition('QuotaReserved')).to.equal('False Pending');
  });

  it('deletes a Job that cannot be suspended for a dead webhook, once Kueue has had time to restart', async () => {
    const queued = await Queued.running();
    const refusal = { outcome: 'refused', message: 'failed calling webhook "vjob.kb.io"', code: 500 };
    queued.intercept = ({ action }) => (action === 'delete' ? undefined : refusal);
    await queued.evict().reconcile();
    expect(queued.started).to.eql(['f-job-0']);
    queued.time += 20_000;
    await queued.reconcile();
    expect([queued.started, queued.reasons.at(-1)]).to.eql([[], 'StopForced']);
  });

  it('can be activated again after its time limit, with a fresh clock', async () => {
    const queued = await Queued.running();
    queued.time += 60_000;
    queued.change(({ spec }) => (spec.active = false)).evict('Deactivated');
    await queued.set('DeactivationTarget', true, 'MaximumExecutionTimeExceeded').settle();
    const { accumulatedPastExecutionTimeSeconds } = queued.entry.status;
    expect([queued.condition('DeactivationTarget'), accumulatedPastExecutionTimeSeconds]).to.eql([
      undefined,
      undefined,
    ]);
  });

  it('resumes no child whose pods Kueue would queue one by one', async () => {
    const queued = await Queued.waiting();
    const object = { metadata: { labels: { [`${K}managed`]: 'true' } } };
    queued.intercept = ({ isDryRun }) =>
      isDryRun ? { outcome: 'written', isChanged: false, object } : undefined;
    const { problems } = await queued.admit().reconcile();
    expect([queued.started, problems[0].reason]).to.eql([[], 'NotListedInKueue']);
  });

  it('reports readiness, and tells a recovery from a start', async () => {
    const queued = await Queued.running();
    const seen = [queued.condition('PodsReady')];
    await queued.change((job) => (job.status.ready = 0), jobs, queued.job()).reconcile();
    seen.push(queued.condition('PodsReady'));
    await queued.report().reconcile();
    expect([...seen, queued.condition('PodsReady')]).to.eql([
      'True Started',
      'False WaitForRecovery',
      'True Recovered',
    ]);
  });

  it('gives its quota back when its owner suspends it, and queues again only after the release', async () => {
    const queued = await Queued.running();
    await queued.edit({ suspend: true }).reconcile();
    expect(queued.entry.spec.active).to.equal(undefined);
    await queued.report().reconcile();
    await queued.edit({ suspend: false }).reconcile();
    expect([queued.entry.spec.active, queued.started]).to.eql([false, []]);
    await queued.evict('Deactivated').reconcile();
    expect([queued.entry.spec.active, queued.condition('QuotaReserved')]).to.eql([true, 'False Pending']);
  });

  it('has no Workload while it has only ever been suspended', async () => {
    expect((await Queued.waiting({ spec: { suspend: true } })).entry).to.equal(undefined);
  });

  it("leaves another's deactivation alone, and says so", async () => {
    const queued = await Queued.running();
    const { problems } = await queued
      .change(({ spec }) => (spec.active = false))
      .evict('Deactivated')
      .settle();
    expect([queued.entry.spec.active, problems[0].reason]).to.eql([false, 'WorkloadDeactivated']);
  });

  it('stops when its Workload is deleted, and makes another once it has stopped', async () => {
    const queued = await Queued.running();
    queued.store.remove(workloads, queued.entry.metadata.name);
    await queued.reconcile();
    expect([queued.started, queued.entry]).to.eql([[], undefined]);
    await queued.report().reconcile();
    expect(queued.condition('PodsReady')).to.equal('False WaitForStart');
  });

  it('reclaims finished pods, and finishes its Workload with the outcome', async () => {
    const queued = await Queued.running({ spec: { jobs: 2 } });
    await queued.complete('f-job-0').reconcile();
    expect(queued.entry.status.reclaimablePods).to.eql([{ name: 'main', count: 1 }]);
    await queued.complete('f-job-1').reconcile();
    expect(queued.condition('Finished')).to.equal('True Succeeded');
    expect((await queued.reconcile()).writes).to.eql([]);
  });

  it('stops a pod that its plugin would keep after the end, before it frees the quota', async () => {
    const queued = await Queued.running({
      plugin: queuedFleet({ cleanup: () => 'keep' }),
      spec: { pods: 1 },
    });
    const { writes } = await queued.complete('f-job-0').reconcile();
    expect(writes).to.eql(['delete f-pod-0', `update ${queued.entry.metadata.name}`]);
    expect(queued.condition('Finished')).to.equal('True Succeeded');
  });

  it('keeps a pod that has succeeded when the reply to its outcome is lost', async () => {
    const queued = await Queued.running({ spec: { pods: 1 } });
    queued.change((pod) => (pod.status = { phase: 'Succeeded' }), pods, queued.store.get(pods, 'f-pod-0'));
    queued.intercept = ({ kind, statusChanges }) => {
      if (kind !== queued.plugin.resource || !statusChanges) return undefined;
      const status = { conditions: [{ type: 'Complete', status: 'True' }] };
      queued.store.put(kind, { ...queued.workload, status });
      return { outcome: 'refused', message: 'the connection broke' };
    };
    expect((await queued.complete('f-job-0').reconcile()).writes).not.to.include('delete f-pod-0');
    expect(queued.workload.status.conditions).to.eql([{ type: 'Complete', status: 'True' }]);
  });

  it('frees its quota after the end although its cleanup throws', async () => {
    const plugin = queuedFleet({ cleanup: () => expect.fail('broken') });
    const queued = await Queued.running({ plugin, spec: { pods: 1 } });
    await queued.complete('f-job-0').reconcile();
    expect([queued.store.list(pods), queued.condition('Finished')]).to.eql([[], 'True Succeeded']);
  });

  it('runs on while a finalizer delays its deletion, but cannot escape an eviction that way', async () => {
    const queued = await Queued.running();
    await queued.edit({}, { deletionTimestamp: 'now', finalizers: ['example.com/hold'] }).reconcile();
    expect(queued.started).to.eql(['f-job-0']);
    await queued.evict().settle();
    expect([queued.started, queued.condition('Finished')]).to.eql([[], 'True OwnerNotFound']);
  });

  it('runs as many pods as a partial admission gives it', async () => {
    const queued = await Queued.waiting({ plugin: queuedFleet({}, { minCount: 1 }), spec: { jobs: 3 } });
    await queued.admit('spot', { count: 2 }).settle();
    expect([queued.started, queued.condition('PodsReady')]).to.eql([['f-job-0', 'f-job-1'], 'True Started']);
    await queued.evict().settle();
    await queued.admit('spot', { count: 3 }).settle();
    expect(queued.started).to.have.length(3);
  });

  it('is queued afresh when a set with a minCount asks for fewer pods than it was given', async () => {
    const queued = await Queued.waiting({ plugin: queuedFleet({}, { minCount: 1 }), spec: { jobs: 4 } });
    await queued.admit('spot', { count: 3 }).settle();
    await queued.edit({ jobs: 3 }).settle();
    expect(queued.started).to.have.length(3);
    await queued.edit({ jobs: 2 }).settle();
    expect([queued.started, queued.entry.spec.podSets[0].count]).to.eql([[], 2]);
    await queued.admit().settle();
    expect(queued.started).to.eql(['f-job-0', 'f-job-1']);
  });

  it('takes the updates of admission checks, and the gate of a topology', async () => {
    const queued = await Queued.waiting();
    const podSetUpdates = [
      { name: 'main', nodeSelector: { block: 'b' } },
      { name: 'other', nodeSelector: { no: 'no' } },
    ];
    queued.admit('spot', { topologyAssignment: { levels: ['rack'] } });
    await queued
      .change(({ status }) => (status.admissionChecks = [{ name: 'c', state: 'Ready', podSetUpdates }]))
      .reconcile();
    const { metadata, spec } = podOf(queued);
    expect(spec).to.deep.include({
      nodeSelector: { pool: 'spot', block: 'b' },
      schedulingGates: [{ name: `${K}topology` }],
    });
    expect(metadata.annotations).to.include({ [`${K}podset-unconstrained-topology`]: 'true' });
  });

  it('does not start against its own selector, frees the quota, and queues again after an edit', async () => {
    const queued = await Queued.waiting({ spec: { template: template({ nodeSelector: { pool: 'mine' } }) } });
    const { problems } = await queued.admit().reconcile();
    expect([queued.started, queued.condition('Finished')]).to.eql([[], 'True FailedToStart']);
    expect(problems[0].message).to.include('pool=mine').and.include('ResourceFlavor spot has pool=spot');
    await queued.edit({ template: template() }).reconcile();
    expect(queued.condition('Finished')).to.equal(undefined);
  });

  it('queues again after a failure to start when it names another queue', async () => {
    const queued = await Queued.waiting({ spec: { template: template({ nodeSelector: { pool: 'mine' } }) } });
    await queued.admit().reconcile();
    await queued.label({ [`${K}queue-name`]: 'other' }).reconcile();
    expect([queued.condition('Finished'), queued.entry.spec.queueName]).to.eql([undefined, 'other']);
  });

  it('says so when only its pod template names a queue', async () => {
    const spec = { template: template({ labels: { [`${K}queue-name`]: 'team' } }) };
    const queued = new Queued({ spec, labels: {} });
    const { problems } = await queued.reconcile();
    expect([queued.started, queued.entry]).to.eql([['f-job-0'], undefined]);
    expect(problems.map(({ reason }) => reason)).to.eql(['QueueNameIgnored']);
  });

  it('restarts no pod when its flavor is edited', async () => {
    const queued = await Queued.running();
    expect((await queued.put(flavors, 'spot', { spec: {} }).reconcile()).writes).to.eql([]);
  });

  for (const [when, seen, reason] of [
    ['Workloads cannot be listed', unlistable, 'FailedRead'],
    ['Kueue is not installed', noKueue, 'QueueNotInstalled'],
  ]) {
    it(`neither starts nor ends a pod while ${when}, and still suspends`, async () => {
      const fresh = Object.assign(new Queued(), { seen });
      expect([(await fresh.reconcile()).problems[0].reason, fresh.started]).to.eql([reason, []]);
      const queued = Object.assign(await Queued.running(), { seen });
      expect((await queued.reconcile()).writes).to.eql([]);
      await queued.edit({ suspend: true }).reconcile();
      expect(queued.started).to.eql([]);
    });

    it(`simply runs with no queue name while ${when}`, async () => {
      const queued = Object.assign(new Queued({ labels: {} }), { seen });
      expect([(await queued.reconcile()).problems, queued.started]).to.eql([[], ['f-job-0']]);
    });
  }

  it('joins the default queue, unless it was running before that appeared', async () => {
    const fresh = new Queued({ labels: {} }).put(localQueues, 'default');
    await fresh.reconcile();
    expect([fresh.entry.spec.queueName, fresh.started]).to.eql(['default', []]);
    const earlier = await Queued.waiting({ labels: {} });
    expect((await earlier.put(localQueues, 'default').reconcile()).writes).to.eql([]);
    expect(earlier.started).to.eql(['f-job-0']);
  });

  it('runs on with no Kueue although it was copied from an admitted one', async () => {
    const spec = { template: template({ labels: { [`${K}podset`]: 'main' } }) };
    const queued = Object.assign(new Queued({ spec, labels: {} }), { seen: noKueue });
    expect([(await queued.settle()).problems, queued.started]).to.eql([[], ['f-job-0']]);
  });

  it('gives no child a queue name', async () => {
    const queued = await Queued.running({
      spec: { template: template({ labels: { [`${K}queue-name`]: 'x' } }) },
    });
    expect(podOf(queued).metadata.labels).not.to.have.property(`${K}queue-name`);
  });

  it('makes no child and no Workload where Kueue would queue the child too', async () => {
    const queued = new Queued();
    const object = { metadata: { labels: { [`${K}queue-name`]: 'default' } }, spec: {} };
    queued.intercept = ({ isDryRun }) =>
      isDryRun ? { outcome: 'written', isChanged: false, object } : undefined;
    const { problems } = await queued.reconcile();
    expect([queued.job(), queued.entry]).to.eql([undefined, undefined]);
    expect(problems[0].message).to.include(
      'Add Fleet.v1.test.coxswain.dev to integrations.externalFrameworks',
    );
  });
});
