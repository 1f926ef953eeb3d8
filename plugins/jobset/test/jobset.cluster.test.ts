import plugin from '@coxswain/plugin-jobset';
import { startCluster } from '@coxswain/testkit';
import { admission } from './scenarios/admission.ts';
import { lifecycle } from './scenarios/lifecycle.ts';
import { placement } from './scenarios/placement.ts';
import { reapply } from './scenarios/reapply.ts';
import { restarts } from './scenarios/restarts.ts';
import { suspension } from './scenarios/suspension.ts';
import { concurrently, RACK } from './support/scene.ts';

describe('JobSet on a real control plane', () => {
  let cluster;

  before(async () => {
    // Pods that another suite left behind would claim the racks.
    cluster = await startCluster();
    const racks = ['r1', 'r2', 'r3'].flatMap((rack) =>
      [1, 2].map((number) => ({ name: `${rack}-${number}`, labels: { [RACK]: rack } })),
    );
    await cluster.nodes.add(...racks);
    const featureGates = { RestartJob: true, InPlaceRestart: true, ElasticJobSet: true };
    await cluster.startOperator({ plugins: [plugin], featureGates });
  });
  after(() => cluster?.stop());

  // The pods of a JobSet keep exclusive Jobs out of their racks, so the racks go first.
  describe('exclusive placement', () => concurrently(() => cluster, placement));

  describe('everything else', () => {
    before(() =>
      cluster.nodes.add(...['spot', 'reserved'].map((pool) => ({ name: pool, labels: { [pool]: 'true' } }))),
    );
    concurrently(() => cluster, { ...admission, ...reapply, ...lifecycle, ...suspension, ...restarts });
  });
});
