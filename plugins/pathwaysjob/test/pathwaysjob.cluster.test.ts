import jobSetPlugin from '@coxswain/plugin-jobset';
import { sharedCluster } from '@coxswain/testkit';
import plugin from '../src/index.ts';
import { apiScenarios } from './cluster/api.ts';
import { errorScenarios } from './cluster/errors.ts';
import { exampleScenarios } from './cluster/examples.ts';
import { lifecycleScenarios } from './cluster/lifecycle.ts';
import { queueScenarios, WORKLOAD_CRD } from './cluster/queue.ts';
import { concurrently } from './cluster/scene.ts';
import { suspendScenarios } from './cluster/suspend.ts';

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
    before(() => Promise.all([cluster.installCrds([WORKLOAD_CRD]), cluster.kueue.suspendNewWorkloads()]));
    concurrently(queueScenarios);
  });

  // Last, because the examples' heads select no node and would take those of other scenarios.
  describe('from the examples', () => {
    concurrently(exampleScenarios);
  });
});
