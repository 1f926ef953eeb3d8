import jobSetPlugin, { jobSets } from '@coxswain/plugin-jobset';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { startFaultProxy } from '@coxswain/testkit/proxy';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { containerIn } from '../support/fixtures.ts';
import { expectRefusal, Scenario } from '../support/scenario.ts';
import { on } from './suspension.ts';

export function describeOutages() {
  describe('with an unreliable API server', () => {
    let proxy, operator;
    before(async () => {
      const cluster = await sharedCluster();
      proxy = await startFaultProxy(cluster);
      operator = await cluster.startOperator({ plugins: [jobSetPlugin, plugin], server: proxy.url });
    });
    after(async () => {
      await operator.stop();
      await proxy.stop();
    });

    const refuse = ({ namespace }, verb) =>
      proxy.inject({ namespace, resource: 'jobsets', verb }, { type: 'refuse', code: 403 });

    it('is admitted and built from a runtime that no watch has brought yet', async () => {
      // The first look-up starts the watch, whose initial list would bring the runtime.
      const earlier = await Scenario.start();
      await earlier.submit({ suspend: true });
      await earlier.jobSet();

      const s = await Scenario.start();
      const release = proxy.holdWatches({ resource: 'trainingruntimes' });
      try {
        await s.submit({ suspend: true });
        expect(containerIn(await s.jobSet()).image).to.equal('runtime');
      } finally {
        release();
      }
    });

    it('refuses new patches while its JobSet cannot be read', async () => {
      const s = await Scenario.start();
      await s.submit({ suspend: true });
      await s.jobSet();
      const outage = refuse(s, 'get');
      await expectRefusal(s.edit({ runtimePatches: [on('spot')] }), 500, 'cannot read jobsets');
      outage.remove();
      await s.edit({ runtimePatches: [on('spot')] });
    });

    it('stores a suspension before it resumes, although its status was refused all along', async () => {
      const s = await Scenario.start();
      await s.submit();
      await s.counts({ active: 1, ready: 1 });
      const writes = { namespace: s.namespace, resource: 'trainjobs', verb: 'patch' };
      const outage = proxy.inject(writes, { type: 'refuse', code: 403 });
      await s.edit({ suspend: true });
      await s.jobSet(({ spec }) => spec.suspend === true);
      await s.edit({ suspend: false });
      const refusedSoFar = outage.hits;
      await eventually(() => outage.hits > refusedSoFar + 1);
      expect((await s.get(jobSets)).spec.suspend).to.equal(true);
      outage.remove();
      await s.conditions('Suspended=False Resumed');
      await s.counts({ active: 1, ready: 1 });
    });

    it('tries to delete its JobSet at the deadline until it can, and only then counts nothing', async () => {
      const s = await Scenario.start();
      await s.submit();
      await s.counts({ active: 1, ready: 1 });
      const outage = refuse(s, 'delete');
      await s.edit({ activeDeadlineSeconds: 1 });
      await s.conditions('Failed=True DeadlineExceeded');
      await eventually(() => outage.hits > 3);
      await s.counts({ active: 1, ready: 1 });
      outage.remove();
      await eventually(async () => !(await s.get(jobSets)));
      await s.counts({ active: 0, ready: 0 });
    });
  });
}
