import jobSetPlugin from '@coxswain/plugin-jobset';
import { sharedCluster } from '@coxswain/testkit';
import { sideBySide } from '../../../packages/testkit/test/support/side-by-side.ts';
import plugin from '../src/index.ts';
import { exampleScenarios } from './scenarios/examples.ts';
import { WORKLOAD_CRD } from './scenarios/queue.ts';
import { Scene } from './support/scene.ts';

describe('the examples of PathwaysJob', () => {
  let operator;

  before(async () => {
    const cluster = await sharedCluster();
    await Promise.all([cluster.installCrds([WORKLOAD_CRD]), cluster.kueue.suspendNewWorkloads()]);
    operator = await cluster.startOperator({ plugins: [jobSetPlugin, plugin] });
  });
  after(() => operator?.stop());

  sideBySide('on a control plane', Scene.open, exampleScenarios);
});
