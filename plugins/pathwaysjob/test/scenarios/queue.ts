import { jobSets } from '@coxswain/plugin-jobset';
import { jobs } from '@coxswain/sdk';
import { eventually, minimalCrd } from '@coxswain/testkit';
import { expect } from 'chai';
import { QUEUE_NAME } from '../support/fixtures.ts';
import { breakWebhook } from './errors.ts';
import { POD_COUNT } from '../support/scene.ts';

const workloads = { group: 'kueue.x-k8s.io', version: 'v1beta2', kind: 'Workload', plural: 'workloads' };

/** As much of Kueue's Workload as deactivating one needs. */
export const WORKLOAD_CRD = minimalCrd(workloads, { active: { type: 'boolean', default: true } });

const QUEUED = { metadata: { labels: { [QUEUE_NAME]: 'research' } } };

async function createWorkload(scene, active = true) {
  const { apiVersion, kind, metadata } = await scene.jobSet();
  const ownerReferences = [{ apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true }];
  await scene.cluster.client.create(workloads, {
    metadata: { ...scene.ref, ownerReferences },
    spec: { active },
  });
}

function workloadTurns(scene, active) {
  return eventually(async () => expect((await scene.read(workloads)).spec).to.eql({ active }));
}

function expectSuspendLeftToKueue(scene) {
  for (const { body } of scene.jobSetWrites())
    expect(JSON.stringify(body)).not.to.match(/"suspend"|\/spec\/suspend/);
}

/** Nodes that only an admission to them can use, and that admission. All its keys are its own. */
async function addFlavor(scene, name) {
  const key = `example.com/${name}`;
  const taint = { key, effect: 'NoSchedule' };
  const keys = { [key]: 'true' };
  await scene.addNodes({ name, labels: keys, taints: [taint] });
  return {
    nodeSelector: keys,
    labels: keys,
    annotations: keys,
    tolerations: [{ ...taint, operator: 'Exists' }],
  };
}

async function expectRunningOn(scene, flavor, formerFlavor) {
  await eventually(async () => {
    for (const { metadata, spec } of await scene.pods(POD_COUNT)) {
      expect(spec.nodeName).to.include(flavor);
      expect(metadata.labels).to.have.property(`example.com/${flavor}`);
      expect(JSON.stringify([metadata.labels, metadata.annotations, spec])).not.to.include(formerFlavor);
    }
  });
  await scene.reaches('Running');
}

export const queueScenarios = {
  async 'is admitted, evicted and readmitted through its JobSet, with nothing left of the first admission'(
    scene,
  ) {
    const { client, kueue } = scene.cluster;
    const [spot, reserved] = [await addFlavor(scene, 'spot'), await addFlavor(scene, 'reserved')];
    await scene.submit(QUEUED);
    await scene.reaches('Suspended');
    expect(await kueue.podCount(scene.job)).to.equal(POD_COUNT);

    await kueue.admit(scene.job, spot);
    await expectRunningOn(scene, 'spot', 'reserved');
    await kueue.evict(scene.job);
    await scene.reaches('Suspended');
    await kueue.admit(scene.job, reserved);
    await expectRunningOn(scene, 'reserved', 'spot');

    expect((await scene.jobSet()).metadata.labels).to.eql(QUEUED.metadata.labels);
    const below = [
      ...(await client.list(jobs, { namespace: scene.namespace })),
      ...(await scene.pods(POD_COUNT)),
    ];
    for (const { metadata } of below) expect(metadata.labels).not.to.have.property(QUEUE_NAME);
    expectSuspendLeftToKueue(scene);
    expect(await scene.warnings()).to.eql([]);
  },

  async 'changes queue while it waits, and reports a change that is refused'(scene) {
    const moveTo = (queue) => scene.edit({ metadata: { labels: { [QUEUE_NAME]: queue } } });
    const isIn = (queue) =>
      scene.jobSet(({ metadata }) => expect(metadata.labels[QUEUE_NAME]).to.equal(queue));
    await scene.submit(QUEUED);
    await scene.reaches('Suspended');
    await moveTo('urgent');
    await isIn('urgent');

    const touch = { type: 'merge', body: { metadata: { labels: { probe: '1' } } } };
    const probe = () => scene.cluster.client.patch(jobSets, scene.ref, touch, { dryRun: true });
    const repair = await breakWebhook(scene, 'UPDATE', probe);
    await moveTo('batch');
    await scene.warned(/outage\.example\.com/);
    expect(await scene.reaches('Suspended')).not.to.have.property('terminalState');
    await repair();
    await isIn('batch');
  },

  async 'suspends by deactivating its Workload, and queues again on resume'(scene) {
    await scene.submit(QUEUED);
    await createWorkload(scene);
    await scene.cluster.kueue.admit(scene.job);
    await scene.reaches('Pending');

    await scene.edit({ spec: { suspend: true } });
    await workloadTurns(scene, false);
    await scene.cluster.kueue.evict(scene.job);
    await scene.reaches('Suspended');
    await scene.edit({ spec: { suspend: null } });
    await workloadTurns(scene, true);
    await scene.passed();
    await scene.reaches('Suspended');
    expectSuspendLeftToKueue(scene);
  },

  async 'deactivates a Workload that appears after the suspend'(scene) {
    await scene.submit(QUEUED);
    await scene.reaches('Suspended');
    await scene.edit({ spec: { suspend: true } });
    await scene.passed();
    await createWorkload(scene);
    await workloadTurns(scene, false);
  },

  async 'counts as queued by its Workload alone, with no queue name'(scene) {
    await scene.submit();
    await createWorkload(scene);
    await scene.passed();
    await scene.edit({ spec: { suspend: true } });
    await workloadTurns(scene, false);
    expectSuspendLeftToKueue(scene);
  },

  async 'does not reactivate a Workload that someone else deactivated'(scene) {
    await scene.submit(QUEUED);
    await createWorkload(scene, false);
    for (const suspend of [true, false]) {
      await scene.edit({ spec: { suspend } });
      await scene.passed();
    }
    expect(scene.cluster.writes({ namespace: scene.namespace, resource: 'workloads' })).to.eql([]);
  },
};
