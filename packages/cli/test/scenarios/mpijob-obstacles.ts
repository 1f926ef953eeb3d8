import { pods } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { hangPodCreates } from '../support/hanging-webhook.ts';
import { forbidPods } from '../../../testkit/test/support/quotas.ts';
import { samples } from '../support/samples.ts';

const [, mpiJob] = samples;
const { plugin } = mpiJob;

const JOB_NAME = 'training.kubeflow.org/job-name';
const SUSPENDED = { runPolicy: { suspend: true } };
/** The operator's defaults. One namespace gets all but one of its 8 workers. */
const [RECONCILES_AT_ONCE, REQUESTS_AT_ONCE] = [7, 32];

const workers = (replicas) => ({ 'mpiReplicaSpecs.Worker.replicas': replicas });
const uidsOf = (objects) => objects.map(({ metadata }) => metadata.uid);

/** The first worker runs, and the second is to be asked for again in an hour. */
async function submitAndThrottle(stage) {
  const throttling = stage.proxy.inject(
    { verb: 'create', name: 'sample-worker-1' },
    { type: 'refuse', code: 429, retryAfterSeconds: 3600 },
    { times: 1 },
  );
  await stage.startOperator(plugin);
  await stage.submit(mpiJob, workers(2));
  await eventually(() => throttling.hits === 1);
  await stage.nodes.running(stage.namespace, 1);
}

export const mpiJobObstacles = {
  async 'an MPIJob that is labelled and then scaled up while the operator restarts loses no pod'(stage) {
    await stage.startOperator(plugin);
    const job = await stage.submit(mpiJob, { 'runPolicy.suspend': false });
    const before = await stage.nodes.running(stage.namespace, 2);
    await stage.stopOperator();
    for (const Worker of [{ template: { metadata: { labels: { team: 'a' } } } }, { replicas: 2 }]) {
      await stage.edit(mpiJob, { mpiReplicaSpecs: { Worker } });
    }
    await stage.startOperator(plugin);
    expect(uidsOf(await stage.nodes.running(stage.namespace, 3))).to.include.members(uidsOf(before));
    await stage.untilEvent(job, ({ type, reason }) => type === 'Normal' && reason === 'EditDeferred');
    expect(uidsOf(await stage.nodes.running(stage.namespace, 3))).to.include.members(uidsOf(before));
  },

  async 'an MPIJob of 8,000 workers under a quota of no pods renders only those that it sends'(stage) {
    await forbidPods(stage.client, stage.ref().namespace);
    let rendered = 0;
    const counted = (child) => ({ ...child, build: (...given) => (rendered++, child.build(...given)) });
    const children = (...given) =>
      plugin.children(...given).map((child) => (child.kind === pods ? counted(child) : child));
    await stage.startOperator({ ...plugin, children });
    const job = await stage.submit(mpiJob, workers(8000));
    await stage.untilEvent(job, ({ message }) => message.includes('exceeded quota'));
    await stage.stopOperator();

    const sent = stage.proxy.writes.filter(({ resource }) => resource === 'pods').length;
    expect(rendered, `renders for ${sent} requests`).to.be.within(1, sent + REQUESTS_AT_ONCE);
    expect(sent, 'requests').to.be.below(1000);
  },

  async 'an MPIJob stops while a pod webhook hangs for 21 others, and so does one of those'(stage) {
    const webhook = await hangPodCreates(stage.cluster, stage.namespace, '-worker-1');
    try {
      await stage.startOperator(plugin);
      await stage.submit(mpiJob);
      await stage.nodes.running(stage.namespace, 2);
      // All at once, so that the webhook's 30 seconds start late.
      await stage.stopOperator();
      for (let index = 0; index < 21; index++) await stage.submit(mpiJob, workers(2), { name: `w${index}` });
      await stage.startOperator(plugin);
      await eventually(() => expect(webhook.calls.length).to.be.at.least(RECONCILES_AT_ONCE));

      // Of the calls for other MPIJobs, the oldest is the first to time out.
      const [own, oldest] = webhook.calls;
      for (const name of ['sample', own.pod.metadata.labels[JOB_NAME]]) {
        await stage.edit(mpiJob, SUSPENDED, name);
        await stage.untilPods(0, { [JOB_NAME]: name });
        expect(oldest.isOver, `${name} stopped only after the webhook had timed out`).to.equal(false);
      }
      // The rest would only cost time.
      await stage.cluster.kubectl('delete', 'mpijobs', '--all', '--wait=false', `-n=${stage.namespace}`);
    } finally {
      webhook.release();
    }
  },

  async 'an MPIJob stops while a create waits out a long Retry-After'(stage) {
    await submitAndThrottle(stage);
    await stage.edit(mpiJob, SUSPENDED);
    await stage.untilPods(0);
    await stage.stopOperator();
    expect(stage.nodes.seen(stage.namespace)).to.have.length(1);
  },

  async 'an MPIJob that is moved while a create waits out a long Retry-After gets no pod of the old template'(
    stage,
  ) {
    await submitAndThrottle(stage);
    const role = { template: { spec: { nodeSelector: { role: 'reserved' } } } };
    await stage.edit(mpiJob, SUSPENDED);
    await stage.edit(mpiJob, {
      runPolicy: { suspend: false },
      mpiReplicaSpecs: { Launcher: role, Worker: role },
    });
    await stage.nodes.running(stage.namespace, 3);
    await stage.stopOperator();
    const places = stage.nodes.seen(stage.namespace).map(({ spec }) => spec.nodeSelector.role);
    expect(places).to.eql(['general', 'reserved', 'reserved', 'reserved']);
  },
};
