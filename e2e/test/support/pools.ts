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

/** A cluster's only node is in both pools, so the pods themselves must show that nothing else is left. */
export async function expectPlacedOn(placement: Placement, pods: Pod[]): Promise<void> {
  expect(pods).not.to.be.empty;
  for (const { metadata, spec } of pods) {
    const tolerations = spec.tolerations.filter(({ key }) => key.startsWith('coxswain.test/'));
    expect({ nodeSelector: spec.nodeSelector, tolerations }, metadata.name).to.eql(placement);
    const node = await client.get(nodes, { name: spec.nodeName });
    expect(node.metadata.labels, spec.nodeName).to.include(placement.nodeSelector);
  }
}
