import jobSet from '@coxswain/plugin-jobset';
import { sharedCluster } from '@coxswain/testkit';
import { sideBySide } from '../../../packages/testkit/test/support/side-by-side.ts';
import trainJob, { clusterTrainingRuntimes } from '../src/index.ts';
import { exampleScenarios } from './scenarios/examples.ts';
import { Scenario, useOperator } from './support/scenario.ts';

describe('the examples of TrainJob', () => {
  useOperator({ plugins: [jobSet, trainJob] });
  before(async () => {
    const { client, nodes } = await sharedCluster();
    const capacity = { 'nvidia.com/gpu': '64' };
    await nodes.add({ name: 'examples-1', capacity }, { name: 'examples-2', capacity });
    const apply = (body) => client.patch(clusterTrainingRuntimes, body.metadata, { type: 'apply', body });
    await Promise.all(trainJob.stock().map(apply));
  });

  sideBySide('with the stock runtimes', Scenario.start, exampleScenarios);
});
