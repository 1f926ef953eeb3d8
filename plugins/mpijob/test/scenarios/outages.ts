import { eventually, sharedCluster, type Cluster } from '@coxswain/testkit';
import { startFaultProxy } from '@coxswain/testkit/proxy';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { LiveJob } from '../support/live-job.ts';
import { metrics } from './api.ts';

export function describeOutages() {
  describe('while its status cannot be stored', () => {
    let proxy: Awaited<ReturnType<typeof startFaultProxy>>;
    let started: Awaited<ReturnType<Cluster['startOperator']>>;
    let live: LiveJob;

    before(async () => {
      const cluster = await sharedCluster();
      live = await LiveJob.prepare();
      proxy = await startFaultProxy(cluster);
      // The jobs of other tests must not add to the counts.
      started = await cluster.startOperator({
        plugins: [plugin],
        namespaces: [live.namespace],
        server: proxy.url,
      });
    });
    after(async () => {
      await started.stop();
      await proxy.stop();
    });

    it('tells and counts a step only once, when the write succeeds', async () => {
      const created = async () =>
        (await metrics({ current: () => started.operator })).mpi_operator_jobs_created_total;
      const told = async () =>
        (await live.events()).filter(({ reason }) => reason === 'MPIJobCreated').map(({ count }) => count);
      const outage = proxy.inject({ resource: 'mpijobs', verb: 'patch' }, { type: 'refuse', code: 403 });
      await live.submit();
      await eventually(() => outage.hits > 3);
      expect([await created(), await told()]).to.deep.equal([0, []]);

      outage.remove();
      await live.running();
      await eventually(async () => (await live.events()).some(({ reason }) => reason === 'MPIJobRunning'));
      expect([await created(), await told()]).to.deep.equal([1, [1]]);
    });
  });
}
