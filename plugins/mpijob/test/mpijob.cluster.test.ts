// The suites are in ./scenarios and are run from this one file, so that they share a control plane.
import { sharedCluster } from '@coxswain/testkit';
import { sideBySide } from '../../../packages/testkit/test/support/side-by-side.ts';
import { apiScenarios, describeMetrics } from './scenarios/api.ts';
import { childrenScenarios, describeChildrenAcrossRestarts } from './scenarios/children.ts';
import { describeEndingsAcrossRestarts, endingScenarios } from './scenarios/endings.ts';
import { describeGangScheduling } from './scenarios/gang-scheduling.ts';
import { describeOutages } from './scenarios/outages.ts';
import { describeSuspensionAcrossRestarts, suspensionScenarios } from './scenarios/suspension.ts';
import { LiveJob, useOperator } from './support/live-job.ts';

describe('an MPIJob on a control plane', () => {
  before(async () => {
    const { nodes } = await sharedCluster();
    await nodes.add(
      { name: 'mpi-spot', labels: { spot: 'yes' } },
      { name: 'mpi-reserved', labels: { reserved: 'yes' } },
    );
  });

  describe('with an operator to itself', () => {
    const operator = useOperator();
    describeMetrics(operator);
    describeChildrenAcrossRestarts(operator);
    describeSuspensionAcrossRestarts(operator);
    describeEndingsAcrossRestarts(operator);
  });

  describeGangScheduling();
  describeOutages();

  // Last, because each new operator reconciles all that the tests before it have left.
  describe('without gang scheduling', () => {
    useOperator();
    sideBySide('among others', LiveJob.prepare, {
      ...apiScenarios,
      ...childrenScenarios,
      ...suspensionScenarios,
      ...endingScenarios,
    });
  });
});
