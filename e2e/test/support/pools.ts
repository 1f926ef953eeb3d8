import { nodes, type Pod } from '@coxswain/sdk';
import type { Placement } from '@coxswain/testkit';
import { expect } from 'chai';
import { client } from './cluster.ts';

function pool(name: string): Placement {
  const key = `coxswain.test/${name}`;
  return { nodeSelector: { [key]: 'true' }, tolerations: [{ key, operator: 'Exists' }] };
}

export const SPOT = pool('spot');
export const ON_DEMAND = pool('on-demand');

export const nodesOf = (pods: Pod[]) => [...new Set(pods.map(({ spec }) => spec.nodeName))];

/** The pods are on the pool's nodes, and nothing of another pool is left in their specs. */
export async function expectPlacedOn(placement: Placement, pods: Pod[]): Promise<void> {
  expect(pods).not.to.be.empty;
  for (const { metadata, spec } of pods) {
    const tolerations = spec.tolerations.filter(({ key }) => key.startsWith('coxswain.test/'));
    expect({ nodeSelector: spec.nodeSelector, tolerations }, metadata.name).to.eql(placement);
    const node = await client.get(nodes, { name: spec.nodeName });
    expect(node.metadata.labels, spec.nodeName).to.include(placement.nodeSelector);
  }
}

/** No pod is on a node that the workload had before. */
export async function expectMovedTo(placement: Placement, pods: Pod[], earlier: Pod[]): Promise<void> {
  await expectPlacedOn(placement, pods);
  expect(earlier).not.to.be.empty;
  for (const node of nodesOf(pods))
    expect(nodesOf(earlier), 'the nodes before the move').not.to.include(node);
}

/** Labels and pod fields that put a gang on the spot nodes, evenly over those that are not lost. */
export const GANG = { 'coxswain.test/gang': 'true' };
export const SPREAD_OVER_SPOT = {
  ...SPOT,
  topologySpreadConstraints: [
    {
      topologyKey: 'kubernetes.io/hostname',
      maxSkew: 1,
      whenUnsatisfiable: 'DoNotSchedule',
      nodeTaintsPolicy: 'Honor',
      labelSelector: { matchLabels: GANG },
    },
  ],
};
