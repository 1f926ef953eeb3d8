import { pods, priorityClasses } from '@coxswain/sdk';
import { coschedulingPodGroups, volcanoPodGroups, type PodGroupKind } from '@coxswain/sdk/distributed';
import { minimalCrd, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { giveNamespaceQueue } from '../../../../packages/testkit/test/support/volcano-webhook.ts';
import { LiveJob, useOperator } from '../support/live-job.ts';
import { template } from '../support/objects.ts';

const RECORD = 'coxswain.dev/record';
const using = (cpu: string, spec?: object) => template(spec, { resources: { requests: { cpu } } });
const sized = { launcher: { template: using('100m') }, worker: { template: using('200m') } };

function groupBecomes(live: LiveJob, kind: PodGroupKind, spec: object) {
  return live.until(kind, 'pi', (group) => expect(group).to.deep.include({ spec }));
}

export function describeGangScheduling() {
  describe('with gang scheduling', () => {
    before(async () => {
      // These are the rules of the real CRDs that an operator can trip over.
      await (
        await sharedCluster()
      ).installCrds([
        minimalCrd(volcanoPodGroups, { queue: { type: 'string', default: 'default' } }),
        minimalCrd(coschedulingPodGroups, { minMember: { type: 'integer', minimum: 1 } }),
      ]);
    });

    describe('by Volcano', () => {
      useOperator({ gangScheduling: 'volcano' });

      it('keeps its PodGroup in step, with no write over a defaulted queue, and loses it on any suspension', async () => {
        const live = await LiveJob.submit(sized);
        await groupBecomes(live, volcanoPodGroups, {
          minMember: 3,
          minResources: { cpu: '500m' },
          queue: 'default',
        });
        await live.launcher();
        await live.passed();
        expect(live.cluster.writes({ namespace: live.namespace, resource: 'podgroups' })).to.have.length(1);

        const grown = { minMember: 4, minResources: { cpu: '700m' } };
        await live.edit({ worker: { replicas: 3 }, runPolicy: { schedulingPolicy: { queue: 'fast' } } });
        await groupBecomes(live, volcanoPodGroups, { ...grown, queue: 'fast' });
        await live.edit({ runPolicy: { schedulingPolicy: null } });
        await groupBecomes(live, volcanoPodGroups, { ...grown, queue: 'default' });
        await live.patch(volcanoPodGroups, 'pi', { spec: { minMember: 1 } });
        await groupBecomes(live, volcanoPodGroups, { ...grown, queue: 'default' });

        await live.edit({ runPolicy: { suspend: true }, slotsPerWorker: -1 });
        await live.gone(volcanoPodGroups, 'pi');
        await live.edit({ runPolicy: { suspend: false }, slotsPerWorker: 1 });
        await groupBecomes(live, volcanoPodGroups, { ...grown, queue: 'default' });
      });

      it("stays in its namespace's queue as it grows, also with a record that does not say what was unset", async () => {
        const live = await LiveJob.prepare();
        await giveNamespaceQueue(live.cluster, live.namespace, 'team');
        await live.submit();
        await groupBecomes(live, volcanoPodGroups, { minMember: 3, queue: 'team' });
        await live.edit({ worker: { replicas: 3 } });
        const { metadata } = await groupBecomes(live, volcanoPodGroups, { minMember: 4, queue: 'team' });

        const older = JSON.stringify({ ...JSON.parse(metadata.annotations[RECORD]), unset: undefined });
        await live.patch(volcanoPodGroups, 'pi', { metadata: { annotations: { [RECORD]: older } } });
        await live.until(volcanoPodGroups, 'pi', (group) => group.metadata.annotations[RECORD] !== older);
        await live.edit({ worker: { replicas: 4 } });
        await groupBecomes(live, volcanoPodGroups, { minMember: 5, queue: 'team' });
      });
    });

    describe('by scheduler-plugins', () => {
      // Under this name the control plane's own scheduler places the pods.
      useOperator({ gangScheduling: 'default-scheduler' });

      it('causes no write once settled, and loses its PodGroup with its workers', async () => {
        const live = await LiveJob.submit({ ...sized, runPolicy: { cleanPodPolicy: 'Running' } });
        await live.running();
        await groupBecomes(live, coschedulingPodGroups, {
          minMember: 3,
          minResources: { cpu: '500m' },
          scheduleTimeoutSeconds: 0,
        });
        expect(await live.writesDuring()).to.deep.equal([]);
        await live.cluster.nodes.finish(live.role('launcher'));
        await live.gone(coschedulingPodGroups, 'pi');
        await live.gone(pods, 'pi-worker-0');
      });

      it('sums its resources again when a PriorityClass appears, and allows a gang of none', async () => {
        const live = await LiveJob.prepare();
        const worker = { template: using('200m', { priorityClassName: live.namespace }) };
        await live.submit({ ...sized, worker, runPolicy: { schedulingPolicy: { minAvailable: 2 } } });
        const group = { minMember: 2, scheduleTimeoutSeconds: 0 };
        await groupBecomes(live, coschedulingPodGroups, { ...group, minResources: { cpu: '300m' } });
        const priorityClass = { metadata: { name: live.namespace }, value: 10 };
        await live.cluster.client.create(priorityClasses, priorityClass);
        await groupBecomes(live, coschedulingPodGroups, { ...group, minResources: { cpu: '400m' } });
        await live.edit({ runPolicy: { schedulingPolicy: { minAvailable: 0 } } });
        await groupBecomes(live, coschedulingPodGroups, { scheduleTimeoutSeconds: 0 });
      });
    });
  });
}
