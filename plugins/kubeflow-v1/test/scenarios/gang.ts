import { pods } from '@coxswain/sdk';
import { volcanoPodGroups } from '@coxswain/sdk/distributed';
import { minimalCrd, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { LiveJob, useOperator } from '../support/live-job.ts';

export function describeGang() {
  describe('under Volcano', () => {
    before(async () => (await sharedCluster()).installCrds([minimalCrd(volcanoPodGroups)]));
    useOperator(['pytorchjob'], { pytorchjob: { gangScheduling: 'volcano' } });

    it('gets pods once its PodGroup is in the queue, writes that only for a change, and deletes it on a suspend', async () => {
      const live = await LiveJob.submit({
        Worker: { replicas: 2, main: { resources: { requests: { cpu: '0.5' } } } },
      });
      const { spec } = await live.until(volcanoPodGroups, 'net');
      expect(spec).to.eql({ minMember: 2, minResources: { cpu: '1' }, queue: 'default' });
      await live.reconciled();
      expect(await live.uids()).to.eql({});

      const body = { status: { phase: 'Inqueue' } };
      await live.cluster.client.patch(volcanoPodGroups, live.ref('net'), { type: 'merge', body });
      expect((await live.until(pods, 'net-worker-1')).spec.schedulerName).to.equal('volcano');
      await live.reconciled();
      expect(live.writes('podgroups').map(({ verb }) => verb)).to.eql(['create']);

      await live.edit({ pytorchReplicaSpecs: { Worker: { replicas: 3 } } });
      await live.until(volcanoPodGroups, 'net', (group) => group.spec.minMember === 3);
      await live.suspend();
      await live.has([], [volcanoPodGroups, pods]);
    });
  });
}
