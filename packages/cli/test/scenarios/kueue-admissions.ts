import jobset from '@coxswain/plugin-jobset';
import { jobs, pods } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { TRAINJOB } from '../support/kueue-kinds.ts';
import { kueueView } from '../support/kueue-view.ts';
import { K, keyOf, QUEUE, RACK, Scene, type Run } from '../support/kueue-scene.ts';

const GATE = { name: `${K}/topology` };

/** A flavor, and the label and annotation that an admission check could add. */
function admissionTo(scene: Scene, pool: string) {
  const marks = { [keyOf(pool)]: 'checked' };
  return { ...scene.placement(pool), labels: marks, annotations: marks };
}

function kueueSees(run: Run, view: object) {
  const jobCount = Object.keys(run.podSets).length;
  return eventually(async () => expect(kueueView(await run.queued(), jobCount)).to.include(view));
}

/** As Kueue does, once for each pod: lifts the gate and names a place. Gives the pods as they were. */
async function liftGates({ scene, pods: match, podCount }: Run) {
  const { client, nodes } = scene.cluster;
  const lifted = new Map();
  // Some pods are made only once others run.
  await eventually(async () => {
    for (const pod of await nodes.livePods(match)) {
      if (lifted.has(pod.metadata.uid)) continue;
      const spec = { schedulingGates: null, nodeSelector: { 'kubernetes.io/os': 'linux' } };
      await client.patch(pods, pod.metadata, { type: 'merge', body: { spec } });
      lifted.set(pod.metadata.uid, pod);
    }
    expect(lifted.size).to.equal(podCount);
  });
  return [...lifted.values()];
}

export const admissionScenarios = {
  async 'gives its pods the keys and the gate by which Kueue places them, and keeps the pods it placed'(
    kind,
  ) {
    const scene = await Scene.open(kind);
    const { cluster, namespace } = scene;
    const topology = { [`${K}/podset-required-topology`]: RACK };
    const run = await scene.submit('gated', { workerAnnotations: topology });
    await cluster.kueue.admit(run.object, { ...admissionTo(scene, 'spot'), schedulingGates: [GATE] });

    const gated = await liftGates(run);
    const podSets = Object.groupBy(gated, ({ metadata }) => metadata.labels[`${K}/podset`]);
    expect(Object.fromEntries(Object.entries(podSets).map(([name, set]) => [name, set.length]))).to.eql(
      run.podSets,
    );
    for (const { metadata, spec } of gated) {
      expect(spec.schedulingGates, metadata.name).to.eql([GATE]);
      expect(metadata.labels, metadata.name).to.include({ [`${K}/local-queue-name`]: QUEUE });
      expect(metadata.annotations, metadata.name).to.have.property(`${K}/workload`);
    }
    await run.runsOn('spot');
    await kueueSees(run, { active: true, podsReady: true });
    expect(run.podsSeen(gated)).to.eql([]);
    for (const { metadata } of [...gated, ...(await cluster.client.list(jobs, { namespace }))]) {
      expect(metadata.labels, metadata.name).not.to.have.property(`${K}/queue-name`);
    }

    await cluster.kueue.evict(run.object);
    await cluster.kueue.admit(run.object, admissionTo(scene, 'reserved'));
    await run.runsOn('reserved', gated);
  },

  async 'lets go of its quota while its pods still terminate, and is readmitted at once'(kind) {
    const scene = await Scene.open(kind);
    const { cluster, namespace } = scene;
    const run = await scene.submit('moved');
    await run.shows('Suspended');
    await kueueSees(run, { active: false, podsReady: false });
    expect(run.podsSeen()).to.eql([]);
    await cluster.kueue.admit(run.object, admissionTo(scene, 'spot'));
    const earlier = await run.runsOn('spot');
    await kueueSees(run, { active: true, podsReady: true });

    const letGo = cluster.nodes.holdTermination(namespace);
    await cluster.kueue.evict(run.object);
    await kueueSees(run, { active: false, podsReady: false, succeeded: false, failed: false });
    await cluster.kueue.admit(run.object, admissionTo(scene, 'reserved'));
    letGo();
    await run.runsOn('reserved', earlier);
    await kueueSees(run, { active: true, podsReady: true });
    cluster.nodes.keepFinishing(namespace);
    await kueueSees(run, { succeeded: true, failed: false });

    // Kueue would replace the Workload of an object whose spec someone else rewrote.
    const edits = cluster
      .writes({ namespace, resource: kind.queued.plural })
      .filter(({ verb, subresource }) => verb !== 'create' && subresource !== 'status');
    expect(edits).to.eql([]);
  },

  async 'resumes the children that Kueue suspended while it was admitted'(kind) {
    const scene = await Scene.open(kind);
    const { cluster, namespace } = scene;
    const run = await scene.submit('raced');
    await cluster.kueue.admit(run.object, admissionTo(scene, 'spot'));
    await run.runsOn('spot');

    // Kueue does this when it sees a running child before it sees the admission, and never undoes it.
    for (const childKind of kind === TRAINJOB ? [jobs, jobset.resource] : [jobs]) {
      for (const { metadata } of await cluster.client.list<any>(childKind, { namespace })) {
        await cluster.client.patch<any>(childKind, metadata, {
          type: 'merge',
          body: { spec: { suspend: true } },
        });
      }
    }
    await eventually(async () => {
      const children = await cluster.client.list(jobs, { namespace });
      expect(children.filter(({ spec }) => spec.suspend)).to.eql([]);
    });
    await run.runsOn('spot');
    await kueueSees(run, { podsReady: true, failed: false });
  },
};
