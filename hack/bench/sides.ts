import { crdOf } from '@coxswain/core';
import { workloadHistories } from '@coxswain/core/internal';
import type { Cluster } from '@coxswain/testkit';
import { Peer } from '../../interop/support/peer.ts';
import { UPSTREAM_NAMES } from '../../interop/support/upstream-manifests.ts';
import { startUpstream } from '../../interop/support/upstream.ts';
import { builtInPlugins } from '../../packages/cli/src/plugins.ts';

/** Installs a side's CRDs, and gives its processes once they are ready. */
export type StartSide = (cluster: Cluster) => Promise<Peer[]>;

export const startTheirs: StartSide = (cluster) =>
  startUpstream(cluster, UPSTREAM_NAMES, { unthrottled: true });

/** Only addresses are set. It acts as a service account, so the API server queues its requests like upstream's. */
export function startOurs(program: string): StartSide {
  return async (cluster) => {
    await cluster.installCrds([...builtInPlugins, await crdOf(workloadHistories)]);
    const peer = await Peer.prepare(cluster, 'coxswain');
    const { PATH, COXSWAIN_TOOLS_DIR } = process.env;
    await peer.start({
      program,
      args: ['run', `--webhook-url=${peer.webhookUrl('')}`, `--health-addr=${peer.healthAddress}`],
      env: { PATH, COXSWAIN_TOOLS_DIR },
      isReady: () => peer.log.split('Controller started').length > builtInPlugins.length && isReady(peer),
    });
    return [peer];
  };
}

async function isReady({ healthAddress }: Peer): Promise<boolean> {
  return (await fetch(`http://${healthAddress}/readyz`)).ok;
}
