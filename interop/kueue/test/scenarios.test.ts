import { sharedCluster } from '@coxswain/testkit';
import sweep from '../../../examples/plugins/sweep/src/index.ts';
import { builtInPlugins } from '../../../packages/cli/src/plugins.ts';
import { concurrently, forKinds } from '../../../packages/cli/test/support/concurrently.ts';
import { JOBSET, KINDS, PATHWAYSJOB, TRAINJOB } from '../../../packages/cli/test/support/kueue-kinds.ts';
import { startKueue } from '../../support/kueue.ts';
import { manualScenarios } from './scenarios/manual.ts';
import { multiKueueScenarios } from './scenarios/multikueue.ts';
import { pathwaysScenarios } from './scenarios/pathways.ts';
import { IMPATIENT, recoveryScenarios, startScenarios } from './scenarios/pods-ready.ts';
import { quotaScenarios } from './scenarios/quota.ts';
import { runtimeScenarios } from './scenarios/runtimes.ts';
import { launcherRankScenario, topologyScenarios } from './scenarios/topology.ts';

function useKueue(configuration?: object) {
  let kueue;
  before(async () => (kueue = await startKueue(await sharedCluster(), configuration)));
  after(() => kueue?.stop());
}

describe('under the real Kueue', () => {
  before(async () => (await sharedCluster()).startOperator({ plugins: [...builtInPlugins, sweep] }));

  describe('with its defaults', () => {
    useKueue();
    concurrently({
      ...forKinds(KINDS, { ...quotaScenarios, ...topologyScenarios, ...multiKueueScenarios }),
      ...launcherRankScenario,
      ...runtimeScenarios,
      ...pathwaysScenarios,
      ...manualScenarios,
    });
  });

  describe('with a short wait for ready pods', () => {
    useKueue(IMPATIENT);
    concurrently({
      ...forKinds(KINDS, startScenarios),
      // An MPIJob stays Running when a worker drops out, so Kueue does not notice.
      ...forKinds([JOBSET, TRAINJOB, PATHWAYSJOB], recoveryScenarios),
    });
  });
});
