import { readFileSync } from 'node:fs';
import { observe } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../src/index.ts';

const group = (replicas, readyReplicas) => ({
  apiVersion: 'apps/v1',
  kind: 'StatefulSet',
  metadata: { name: 'model-0' },
  status: { replicas, readyReplicas },
});

describe('an Inference', () => {
  for (const [when, suspend, children, expected] of [
    ['one group is whole', false, [group(2, 2), group(2, 1)], [2, 1, 'True', 'GroupsReady']],
    ['no group is whole', false, [group(2, 1)], [1, 0, 'False', 'NoGroupReady']],
    ['it is suspended', true, [group(0, 0)], [0, 0, 'False', 'Suspended']],
  ]) {
    it(`counts its groups when ${when}`, () => {
      const inference = {
        metadata: { name: 'model', uid: '1' },
        spec: { suspend, replicas: 2, groupSize: 2 },
      };
      const { replicas, readyReplicas, conditions } = plugin.status(
        inference,
        observe(plugin, inference, { children }),
      );
      expect([replicas, readyReplicas, conditions[0].status, conditions[0].reason]).to.eql(expected);
    });
  }

  it('is written in under 150 lines', () => {
    expect(readFileSync(new URL('../src/index.ts', import.meta.url), 'utf8').split('\n').length).to.be.below(
      150,
    );
  });
});
