import jobSetPlugin from '@coxswain/plugin-jobset';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { sideBySide } from '../../../packages/testkit/test/support/side-by-side.ts';
import plugin from '../src/index.ts';
import { apiScenarios } from './scenarios/api.ts';
import { errorScenarios } from './scenarios/errors.ts';
import { lifecycleScenarios } from './scenarios/lifecycle.ts';
import { queueScenarios, WORKLOAD_CRD } from './scenarios/queue.ts';
import { Scene } from './support/scene.ts';
import { suspensionScenarios } from './scenarios/suspension.ts';

describe('PathwaysJob on a control plane', () => {
  let cluster;
  let operator;

  before(async () => {
    cluster = await sharedCluster();
    operator = await cluster.startOperator({ plugins: [jobSetPlugin, plugin] });
  });
  after(() => operator?.stop());

  sideBySide('without Kueue', Scene.open, {
    ...apiScenarios,
    ...lifecycleScenarios,
    ...errorScenarios,
    ...suspensionScenarios,
  });

  describe('once Kueue is installed', () => {
    before(async () => {
      await Promise.all([cluster.installCrds([WORKLOAD_CRD]), cluster.kueue.suspendNewWorkloads()]);
      // The operator has found no such kind so far, and notices the CRD when it next tries.
      await eventually(() => cluster.requests({ resource: 'workloads', code: 200 }).length > 0);
    });
    sideBySide('in a queue', Scene.open, queueScenarios);
  });
});
