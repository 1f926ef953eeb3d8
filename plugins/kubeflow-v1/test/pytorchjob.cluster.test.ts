// The suites are in ./scenarios and are run from this one file, so that they share a control plane.
import { sharedCluster } from '@coxswain/testkit';
import { sideBySide } from '../../../packages/testkit/test/support/side-by-side.ts';
import { apiScenarios } from './scenarios/api.ts';
import { describeEndings, endingScenarios } from './scenarios/endings.ts';
import { describeGang } from './scenarios/gang.ts';
import { describeMoves, moveScenarios } from './scenarios/moves.ts';
import { describeTakeover } from './scenarios/takeover.ts';
import { LiveJob, useOperator } from './support/live-job.ts';

describe('a PyTorchJob on a control plane', () => {
  before(async () => {
    const { nodes } = await sharedCluster();
    await nodes.add(
      ...['spot', 'reserved'].map((pool) => ({ name: `v1-${pool}`, labels: { [pool]: 'yes' } })),
    );
  });

  describeGang();

  describe('without gang scheduling', () => {
    const operator = useOperator();
    describeEndings(operator);
    describeMoves(operator);
    describeTakeover(operator);
    // Last, because each new operator reconciles all that the tests before it have left.
    sideBySide('among others', LiveJob.prepare, { ...apiScenarios, ...moveScenarios, ...endingScenarios });
  });
});
