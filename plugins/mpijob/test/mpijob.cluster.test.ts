// The suites are in ./scenarios and are run from this one file, so that they share a control plane.
import { sharedCluster } from '@coxswain/testkit';
import { describeApi } from './scenarios/api.ts';
import { describeChildren } from './scenarios/children.ts';
import { describeEndings } from './scenarios/endings.ts';
import { describeGangScheduling } from './scenarios/gang-scheduling.ts';
import { describeOutages } from './scenarios/outages.ts';
import { describeSuspension } from './scenarios/suspension.ts';
import { useOperator } from './support/live-job.ts';

describe('an MPIJob on a control plane', () => {
  before(async () => {
    const { nodes } = await sharedCluster();
    await nodes.add(
      { name: 'mpi-spot', labels: { spot: 'yes' } },
      { name: 'mpi-reserved', labels: { reserved: 'yes' } },
    );
  });

  describe('without gang scheduling', () => {
    const operator = useOperator();
    describeApi(operator);
    describeChildren(operator);
    describeSuspension(operator);
    describeEndings(operator);
  });

  describeGangScheduling();
  describeOutages();
});
