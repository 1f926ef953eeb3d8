import { join } from 'node:path';
import { eventually, startCluster } from '@coxswain/testkit';
import { startKueue } from '../../support/kueue.ts';
import { UNLISTED } from './support/integrations.ts';
import { POD_SET_KINDS, podSetPlugins } from './support/pod-set-kinds.ts';
import { Queue } from './support/queue.ts';

describe('an eviction that the operator learns of while Kueue is down', () => {
  const evicted = new Map();
  let cluster;
  let kueue;

  before(async () => {
    cluster = await startCluster();
    kueue = await startKueue(cluster, UNLISTED);
    const operator = await cluster.startOperator({ plugins: podSetPlugins });
    for (const kind of POD_SET_KINDS) {
      const { scene, queue } = await Queue.open(kind, { cluster });
      const run = await scene.submit('evicted');
      evicted.set(kind, { queue, run, earlier: await run.runsOn('spot') });
    }
    await operator.stop();
    for (const { queue, run } of evicted.values()) {
      await queue.edit({ stopPolicy: 'HoldAndDrain' });
      await queue.reports(run, 'Evicted');
      await run.running();
    }
    // As in a crash, its webhooks stay registered, and the API server refuses every write that they match.
    process.kill(kueue.pid, 'SIGKILL');
    await eventually(() => kueue.pid === undefined);
    await cluster.startOperator({ plugins: podSetPlugins });
  });
  after(async () => {
    await kueue?.stop();
    await cluster?.stop();
  });

  for (const kind of POD_SET_KINDS) {
    it(`stops the pods of ${kind.resource.kind}`, async () => {
      const { queue, run } = evicted.get(kind);
      await run.stopped();
      await queue.reports(run, 'QuotaReserved');
    });
  }

  describe('once Kueue is back', () => {
    before(() => {
      const args = [`--config=${join(kueue.directory, 'configuration.yaml')}`];
      return kueue.start({ program: process.env.KUEUE_BIN, args });
    });

    for (const kind of POD_SET_KINDS) {
      it(`releases the quota of ${kind.resource.kind}, which then runs again`, async () => {
        const { queue, run, earlier } = evicted.get(kind);
        await queue.waits(run);
        await queue.isFree();
        await queue.edit({ stopPolicy: 'None' });
        await run.runsOn('spot', earlier);
      });
    }
  });
});
