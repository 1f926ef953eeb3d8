import { nodes, pods } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { entry, key, TOPOLOGY } from '../support/fixtures.ts';
import { RACK, refusal, uidsOf } from '../support/scene.ts';
import type { Scenarios } from '../support/scene.ts';

const ROW = 'example.com/row';
const INDEX = 'batch.kubernetes.io/job-completion-index';

/** For each Job, the racks that hold its pods. A node is named `<rack>-<number>`. */
function racksByJob(running) {
  const byJob = Object.groupBy(running, (pod: any) => pod.metadata.labels[key('job-index')]);
  return Object.values(byJob).map((ofJob) =>
    [...new Set(ofJob.map((pod: any) => pod.spec.nodeName.split('-')[0]))].join(),
  );
}

export const placementScenarios: Scenarios = {
  async 'puts each Job alone in one of three racks, and again after a restart'(scene) {
    await scene.applyExample('one-rack-each.yaml');
    expect(racksByJob(await scene.onAttempt(0, 6))).to.have.members(['r1', 'r2', 'r3']);
    await scene.cluster.nodes.fail(scene.podsOf('slice', 1));
    const again = await scene.onAttempt(1, 6);
    expect(racksByJob(again)).to.have.members(['r1', 'r2', 'r3']);
    expect(again.filter(({ spec }) => spec.nodeSelector?.[RACK])).to.have.length(3);
  },

  async "refuses a follower until its leader is placed, and evicts it when the leader's domain changes"(
    scene,
  ) {
    const { client } = scene.cluster;
    const node = `row-${scene.namespace}`;
    // The taint keeps out the pods of other scenarios, which would otherwise claim the row.
    const template = {
      job: {
        parallelism: 2,
        completions: 2,
        podFailurePolicy: {
          rules: [{ action: 'Ignore', onPodConditions: [{ type: 'DisruptionTarget', status: 'True' }] }],
        },
      },
      pod: {
        restartPolicy: 'Never',
        nodeSelector: { 'kubernetes.io/hostname': node },
        tolerations: [{ key: ROW, operator: 'Exists' }],
      },
    };
    await scene.create([entry('a', 1, template)], {}, { annotations: { [TOPOLOGY]: ROW } });
    const leader = await scene.untilPod(() => true);
    const { labels, annotations, ownerReferences } = leader.metadata;
    const early = {
      metadata: {
        ...scene.ref('early'),
        labels,
        annotations: { ...annotations, [INDEX]: '1' },
        ownerReferences,
      },
      spec: leader.spec,
    };
    await eventually(async () => {
      const error = await refusal(client.create(pods, early, { dryRun: true }));
      expect(error.code).to.equal(403);
      expect(error.message).to.include('not yet placed');
    });

    await scene.cluster.nodes.add({
      name: node,
      labels: { [ROW]: 'one' },
      taints: [{ key: ROW, effect: 'NoSchedule' }],
    });
    const follower = (await scene.running(2)).find(({ spec }) => spec.nodeSelector[ROW] === 'one');
    await client.patch(
      nodes,
      { name: node },
      { type: 'merge', body: { metadata: { labels: { [ROW]: 'two' } } } },
    );
    await scene.untilPod(({ spec }) => spec.nodeSelector[ROW] === 'two');
    expect(uidsOf(await scene.running(2))).to.include(leader.metadata.uid);
    const [evicted] = scene.cluster.nodes.seen(follower);
    expect(evicted.status.conditions.find(({ type }) => type === 'DisruptionTarget')).to.include({
      status: 'True',
      reason: 'ExclusivePlacementViolation',
    });
  },
};
