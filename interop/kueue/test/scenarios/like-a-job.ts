import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { History } from '../support/history.ts';
import { PLAIN_JOB, SCAFFOLD } from '../support/pod-set-kinds.ts';
import { Queue } from '../support/queue.ts';

const podTemplates = { group: '', version: 'v1', kind: 'PodTemplate', plural: 'podtemplates' };

/** Kueue may see a Job's pods go before it releases the quota, and then reports a recovery in passing. */
const describeCondition = ({ type, status, reason }) =>
  type === 'PodsReady' && status === 'False' ? status : `${status} ${reason}`;

/** A Job's template has been through the API server's defaults, so both go through them here. */
async function withDefaults({ cluster, namespace }, template) {
  const manifest = { metadata: { namespace, name: 'pod' }, template };
  const { metadata, spec } = (await cluster.client.create(podTemplates, manifest, { dryRun: true })).template;
  // The API server gives a Job's pods the Job's name.
  const labels = Object.entries(metadata.labels).filter(([key]) => key !== 'batch.kubernetes.io/job-name');
  return { labels, annotations: metadata.annotations, spec };
}

/** Takes a workload through a wait, a preemption, a deactivation and its success. */
async function lifeOf(kind) {
  const { scene, queue } = await Queue.open(kind, { pools: [] });
  await queue.isReady();
  const history = await History.record(scene);
  const run = await scene.submit('same');
  const waits = async () => {
    await queue.waits(run);
    await queue.reports(run, 'PodsReady', { reason: 'WaitForStart' });
  };
  const startsAfter = async (change: () => Promise<unknown>) => {
    await change();
    await queue.reports(run, 'PodsReady');
  };

  await waits();
  await startsAfter(() => queue.offer('spot'));
  const admitted = await queue.workloadOf(run);
  const high = await queue.submitUrgent();
  await high.runsOn('spot');
  await waits();
  await startsAfter(() => queue.offer('spot', 'reserved'));
  await queue.setActive(run, false);
  await waits();
  await startsAfter(() => queue.setActive(run, true));
  await queue.end(run);
  await eventually(() => expect(history.conditionsOf(admitted)).to.have.property('Finished'));
  history.stop();

  const podSets = admitted.spec.podSets.map(async ({ template, topologyRequest, ...set }) => ({
    ...set,
    // Each kind has its own label for a pod's index.
    topologyRequest: { ...topologyRequest, podIndexLabel: typeof topologyRequest.podIndexLabel },
    template: await withDefaults(scene, template),
  }));
  return {
    spec: { ...admitted.spec, podSets: await Promise.all(podSets) },
    usage: admitted.status.admission.podSetAssignments.map(({ resourceUsage }) => resourceUsage),
    conditions: history.conditionsOf(admitted, describeCondition),
  };
}

export const likeAJobScenario = {
  async 'MyKind and a plain Job get the same pod sets, and pass through the same conditions'() {
    const [ours, jobs] = await Promise.all([lifeOf(SCAFFOLD), lifeOf(PLAIN_JOB)]);
    expect(jobs.conditions.Requeued).to.eql(['True Preempted', 'False Deactivated', 'True Reactivated']);
    expect(ours).to.eql(jobs);
  },
};
