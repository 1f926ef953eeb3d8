import { sharedCluster } from '@coxswain/testkit';
import { sideBySide } from '../../../packages/testkit/test/support/side-by-side.ts';
import { exampleScenarios } from './scenarios/examples.ts';
import { LiveJob, useOperator } from './support/live-job.ts';

describe('the examples of MPIJob', () => {
  before(async () => (await sharedCluster()).nodes.add({ name: 'mpi-examples' }));
  useOperator();

  sideBySide('on a control plane', LiveJob.prepare, exampleScenarios);
});
