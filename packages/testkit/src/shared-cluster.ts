import type { Cluster } from './cluster.ts';

let shared: Promise<Cluster> | undefined;

/** The cluster of this test run, started on first use. The hooks of `@coxswain/testkit/mocha` stop it. */
export function sharedCluster(): Promise<Cluster> {
  // Loaded late, because the hooks load this module for tests that need no cluster too.
  shared ??= import('./cluster.ts').then(({ startCluster }) => startCluster());
  return shared;
}

export async function stopSharedCluster(): Promise<void> {
  const stopping = shared;
  shared = undefined;
  // A failure to start was reported to the test that asked for the cluster.
  const cluster = await stopping?.catch(() => undefined);
  await cluster?.stop();
}
