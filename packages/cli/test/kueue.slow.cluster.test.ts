// `make test-kueue` checks that the simulated Kueue, which these tests use, sends what the real one does.
import { sharedCluster } from '@coxswain/testkit';
import { builtInPlugins } from '../src/plugins.ts';
import { admissionScenarios } from './scenarios/kueue-admissions.ts';
import { multiKueueScenarios, REMOTE_QUEUE } from './scenarios/multikueue.ts';
import { concurrently, forKinds } from './support/concurrently.ts';
import { KINDS } from './support/kueue-kinds.ts';

describe("under Kueue's requests", () => {
  before(async () => {
    const cluster = await sharedCluster();
    await cluster.startOperator({ plugins: builtInPlugins });
    await cluster.kueue.dispatchElsewhere(REMOTE_QUEUE);
  });

  concurrently(forKinds(KINDS, { ...admissionScenarios, ...multiKueueScenarios }));
});
