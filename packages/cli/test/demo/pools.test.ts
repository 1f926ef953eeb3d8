import { expect } from 'chai';
import { ON_DEMAND, placementFaults, placementIn, SPOT } from '../../src/demo/pools.ts';

function podOf({ labels, annotations, ...spec }, nodeName: string): any {
  return { metadata: { name: 'p', labels, annotations }, spec: { ...spec, nodeName } };
}

describe("the demo's check of placement", () => {
  const fresh = placementIn(ON_DEMAND);
  const stale = placementIn(SPOT);

  for (const [behaviour, placement, node, faults] of [
    ['accepts a pod with the latest admission alone', fresh, 'on-demand-gpu-1', []],
    ['finds a pod in the other pool', fresh, 'spot-gpu-1', ['pod p is on node spot-gpu-1']],
    [
      'finds what is left of the first admission',
      { ...fresh, tolerations: [...stale.tolerations, ...fresh.tolerations] },
      'on-demand-gpu-1',
      ['pod p has the spot toleration'],
    ],
    [
      'finds what is missing of the latest',
      { ...fresh, labels: {} },
      'on-demand-tpu-1',
      ['pod p lacks the on-demand label'],
    ],
  ] as const) {
    it(behaviour, () => expect(placementFaults(podOf(placement, node), ON_DEMAND)).to.eql(faults));
  }
});
