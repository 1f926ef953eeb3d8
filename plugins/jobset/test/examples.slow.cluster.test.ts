import { readdirSync } from 'node:fs';
import plugin from '@coxswain/plugin-jobset';
import { startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { Scene } from './support/scene.ts';

const EXAMPLES = readdirSync(`${import.meta.dirname}/../../../examples/jobset`);

describe('the examples of JobSet', () => {
  let cluster;

  before(async () => {
    cluster = await startCluster();
    await cluster.nodes.add({ name: 'any' });
    const featureGates = { RestartJob: true, InPlaceRestart: true, ElasticJobSet: true };
    await cluster.startOperator({ plugins: [plugin], featureGates });
  });
  after(() => cluster?.stop());

  it('are each accepted, and applying one again changes nothing', async () => {
    const scene = await Scene.open(cluster);
    expect(EXAMPLES).to.include('basic.yaml');
    for (const file of EXAMPLES) {
      await scene.applyExample(file);
      expect((await scene.applyExample(file)).metadata.generation, file).to.equal(1);
      await scene.untilStatus({ restarts: 0 });
    }
    const table = await scene.cluster.kubectl('get', 'jobsets', `--namespace=${scene.namespace}`);
    expect(table).to.match(/^NAME +TERMINALSTATE +RESTARTS +COMPLETED +SUSPENDED +AGE\n/);
  });
});
