import { expect } from 'chai';
import { MPIJOB, PATHWAYSJOB } from '../../../../packages/cli/test/support/kueue-kinds.ts';
import { K, RACK } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { Queue } from '../support/queue.ts';

const HOSTNAME = 'kubernetes.io/hostname';
// Only the second rack can hold all the workers.
export const LAYOUT = { topologyAware: true, workers: 4, racks: { a: 3, b: 4 } };
export const ONE_RACK = { [`${K}/podset-required-topology`]: RACK };
const SECOND_RACK = ['b0', 'b1', 'b2', 'b3'];

/** The names of the workers sort by rank. */
export function nodesByRank(pods, { workerPodSet }) {
  return pods
    .filter(({ metadata }) => metadata.labels[`${K}/podset`] === workerPodSet)
    .toSorted((a, b) => a.metadata.name.localeCompare(b.metadata.name))
    .map(({ spec }) => spec.nodeName.split('-').at(-1));
}

export const topologyScenarios = {
  async 'is placed by topology in rank order, and keeps no gate or host on a flavor without one'(kind) {
    const { scene, queue } = await Queue.open(kind, LAYOUT);
    const run = await scene.submit('ranked', { workerAnnotations: ONE_RACK });
    const placed = await run.runsOn('spot');
    for (const { spec } of placed) expect(spec.nodeSelector[HOSTNAME]).to.equal(spec.nodeName);
    const nodes = nodesByRank(placed, kind);
    // The workers of a PathwaysJob take no annotations, so Kueue is free to use both racks.
    expect(nodes).to.eql(kind === PATHWAYSJOB ? nodes.toSorted() : SECOND_RACK);
    await queue.reports(run, 'PodsReady');
    expect(run.podsSeen(placed), 'no pod is replaced over its new selector').to.eql([]);

    // A pod set that asks for a topology cannot use a flavor without one, so this one does not ask.
    await queue.end(run);
    const moved = await scene.submit('moved');
    const earlier = await moved.runsOn('spot');
    for (const { metadata } of earlier) {
      expect(metadata.annotations).to.include({ [`${K}/podset-unconstrained-topology`]: 'true' });
    }
    await queue.setActive(moved, false);
    await queue.waits(moved);
    await queue.offer('reserved');
    await queue.setActive(moved, true);
    for (const { metadata, spec } of await moved.runsOn('reserved', earlier)) {
      expect(spec.nodeSelector).not.to.have.property(HOSTNAME);
      expect(metadata.annotations).not.to.have.property(`${K}/podset-unconstrained-topology`);
    }
  },
};

export const sliceScenarios = {
  async 'keeps each slice of its pods in one rack'(kind) {
    const { scene } = await Queue.open(kind, { ...LAYOUT, racks: { a: 3, b: 3 } });
    const workerAnnotations = {
      [`${K}/podset-slice-required-topology`]: RACK,
      [`${K}/podset-slice-size`]: '2',
    };
    const run = await scene.submit('sliced', { workerAnnotations });
    const racks = nodesByRank(await run.runsOn('spot'), kind).map(([rack]) => rack);
    expect(racks.join('')).to.be.oneOf(['aabb', 'bbaa']);
  },
};

export const launcherRankScenario = {
  async 'MPIJob keeps its workers in rank order when the launcher is a worker too'() {
    const { scene } = await Queue.open(MPIJOB, LAYOUT);
    const edit = ({ spec }) => (spec.runLauncherAsWorker = true);
    const run = await scene.submit('ranked', { workerAnnotations: ONE_RACK, edit });
    const placed = await run.runsOn('spot');
    expect(nodesByRank(placed, MPIJOB)).to.eql(SECOND_RACK);
  },
};
