import jobSetPlugin from '@coxswain/plugin-jobset';
import { eventually, sharedCluster } from '@coxswain/testkit';
import plugin from '../src/index.ts';
import { apiScenarios } from './scenarios/api.ts';
import { errorScenarios } from './scenarios/errors.ts';
import { exampleScenarios } from './scenarios/examples.ts';
import { lifecycleScenarios } from './scenarios/lifecycle.ts';
import { queueScenarios, WORKLOAD_CRD } from './scenarios/queue.ts';
import { concurrently } from './support/scene.ts';
import { suspendScenarios } from './scenarios/suspension.ts';

describe('PathwaysJob on a control plane', () => {
  let cluster;
  let operator;

  before(async () => {
    cluster = await sharedCluster();
    operator = await cluster.startOperator({ plugins: [jobSetPlugin, plugin] });
  });
  after(() => operator?.stop());

  describe('without Kueue', () => {
    concurrently({ ...apiScenarios, ...lifecycleScenarios, ...errorScenarios, ...suspendScenarios });
  });

  describe('once Kueue is installed', () => {
    before(async () => {
      await Promise.all([cluster.installCrds([WORKLOAD_CRD]), cluster.kueue.suspendNewWorkloads()]);
      // The operator has found no such kind so far, and notices the CRD when it next tries.
      await eventually(() => cluster.requests({ resource: 'workloads' }).at(-1)?.code !== 404);
    });
    concurrently(queueScenarios);
  });

  // Last, because the examples' heads select no node and would take those of other scenarios.
  describe('from the examples', () => {
    concurrently(exampleScenarios);
  });
});
