import { jobSets } from '@coxswain/plugin-jobset';
import { coschedulingPodGroups, volcanoPodGroups } from '@coxswain/sdk/distributed';
import { minimalCrd } from '@coxswain/testkit';
import { expect } from 'chai';
import { giveNamespaceQueue } from '../../../../packages/testkit/test/support/volcano-webhook.ts';
import { podPatch } from '../support/fixtures.ts';
import { Scenario } from '../support/scenario.ts';

function queued(queue) {
  const metadata = { annotations: { 'scheduling.volcano.sh/queue-name': queue } };
  return [{ manager: 'example.com/user', trainingRuntimeSpec: { template: { metadata } } }];
}

export function describePodGroups() {
  describe('its PodGroup', () => {
    it('holds the JobSet back until its CRD is installed', async function () {
      const s = await Scenario.start();
      const hasCrd = (await s.kubectl('get', 'crds', '--output=name')).includes(coschedulingPodGroups.group);
      const trainJob = await s.submit({ suspend: true }, { podGroupPolicy: { coscheduling: {} } });
      // Another suite may have installed it in the shared cluster.
      if (!hasCrd) {
        await s.warning(trainJob, 'PodGroup');
        expect(await s.get(jobSets)).to.equal(undefined);
      }
      await s.cluster.installCrds([
        minimalCrd(coschedulingPodGroups),
        minimalCrd(volcanoPodGroups, { queue: { type: 'string', default: 'default' } }),
      ]);
      await s.jobSet();
      expect((await s.get(coschedulingPodGroups)).spec).to.include({
        minMember: 1,
        scheduleTimeoutSeconds: 60,
      });
    });

    it("stays in its namespace's queue through a suspension, until the user names another", async () => {
      const s = await Scenario.start();
      await giveNamespaceQueue(s.cluster, s.namespace, 'team');
      await s.submit({ suspend: true }, { podGroupPolicy: { volcano: {} } });
      await s.conditions('Suspended=True Suspended');
      await s.edit({ runtimePatches: [podPatch({ nodeSelector: { spot: 'yes' } })], suspend: false });
      // Until then the counts are still those of the first suspension.
      await s.counts({ active: 1 });
      await s.edit({ suspend: true });
      await s.counts({ suspended: 1, active: 0 });
      expect((await s.get(volcanoPodGroups)).spec.queue).to.equal('team');
      await s.edit({ runtimePatches: queued('named') });
      await s.until(volcanoPodGroups, 'tj', ({ spec }) => spec.queue === 'named');
    });

    it('leaves a queue that it started in, once the user takes the name back', async () => {
      const s = await Scenario.start();
      await s.submit({ runtimePatches: queued('named') }, { podGroupPolicy: { volcano: {} } });
      await s.running(1);
      await s.edit({ suspend: true });
      await s.counts({ suspended: 1, active: 0 });
      await s.edit({ runtimePatches: [] });
      await s.until(volcanoPodGroups, 'tj', ({ spec }) => spec.queue === 'default');
    });

    it('follows the patches up to the resume, is then only recreated, and outlasts the run', async () => {
      const s = await Scenario.start();
      const inQueue = (queue) => s.until(volcanoPodGroups, 'tj', ({ spec }) => spec.queue === queue);
      await s.submit({ suspend: true }, { podGroupPolicy: { volcano: {} } });
      await s.conditions('Suspended=True Suspended');
      await inQueue('default');
      await s.edit({ runtimePatches: queued('first') });
      await inQueue('first');
      await s.edit({ runtimePatches: queued('second'), suspend: false });
      await s.running(1);
      await inQueue('second');

      await s.remove(volcanoPodGroups);
      await inQueue('second');
      await s.patch(volcanoPodGroups, 'tj', { spec: { queue: 'by-hand' } });
      await s.nodes.finish(s.namespace);
      await s.conditions('Suspended=False Resumed', 'Complete=True AllJobsCompleted');
      expect((await s.get(volcanoPodGroups)).spec.queue).to.equal('by-hand');
    });
  });
}
