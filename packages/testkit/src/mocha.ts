// Root hooks, for `mocha --require @coxswain/testkit/mocha`.
import { stopSharedCluster } from './shared-cluster.ts';

/** With `--parallel` mocha runs this after each file, so no file meets what another left behind. */
export const mochaHooks = { afterAll: stopSharedCluster };
