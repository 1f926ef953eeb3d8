import plugin from '@coxswain/plugin-jobset';
import { sharedCluster } from '@coxswain/testkit';
import { admission } from './scenarios/admission.ts';
import { lifecycle } from './scenarios/lifecycle.ts';
import { placement } from './scenarios/placement.ts';
import { restarts } from './scenarios/restarts.ts';
import { suspension } from './scenarios/suspension.ts';
import { concurrently, RACK } from './support/scene.ts';

describe('JobSet on a real control plane', () => {
  let cluster;
  let operator;

  before(async () => {
    cluster = await sharedCluster();
    const racks = ['r1', 'r2', 'r3'].flatMap((rack) =>
      [1, 2].map((number) => ({ name: `${rack}-${number}`, labels: { [RACK]: rack } })),
    );
    await cluster.nodes.add(...racks);
    const featureGates = { RestartJob: true, InPlaceRestart: true, ElasticJobSet: true };
    operator = await cluster.startOperator({ plugins: [plugin], featureGates });
  });
  after(() => operator?.stop());

  // The pods of a JobSet keep exclusive Jobs out of their racks, so the racks go first.
  describe('exclusive placement', () => concurrently(() => cluster, placement));

  describe('everything else', () => {
    before(() =>
      cluster.nodes.add(...['spot', 'reserved'].map((pool) => ({ name: pool, labels: { [pool]: 'true' } }))),
    );
    concurrently(() => cluster, { ...admission, ...lifecycle, ...suspension, ...restarts });
  });
});
