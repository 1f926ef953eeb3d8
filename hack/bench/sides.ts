import { crdOf } from '@coxswain/core';
import { workloadHistories } from '@coxswain/core/internal';
import type { AnyPlugin } from '@coxswain/sdk';
import type { Cluster } from '@coxswain/testkit';
import { Peer } from '../../interop/support/peer.ts';
import { TrainingOperator } from '../../interop/support/training-operator.ts';
import { UPSTREAM_NAMES } from '../../interop/support/upstream-manifests.ts';
import { startUpstream } from '../../interop/support/upstream.ts';
import { builtInPlugins } from '../../packages/cli/src/plugins.ts';

/** Installs a side's CRDs, and gives its processes once they are ready. */
export type StartSide = (cluster: Cluster) => Promise<Peer[]>;

export const startTheirs: StartSide = (cluster) =>
  startUpstream(cluster, UPSTREAM_NAMES, { unthrottled: true });

export const startTrainingOperator: StartSide = async (cluster) => [
  (await TrainingOperator.install(cluster)).peer,
];

interface Ours {
  program: string;
  /** Beside those that run by default. */
  morePlugins?: readonly AnyPlugin[] | undefined;
  /** The folder for a CPU profile, which is written when the process ends by itself. */
  profiles?: string | undefined;
}

/** Only addresses are set. It acts as a service account, so the API server queues its requests like upstream's. */
export function startOurs({ program, morePlugins = [], profiles }: Ours): StartSide {
  const plugins = [...builtInPlugins, ...morePlugins];
  const chosen = morePlugins.length > 0 ? [`--plugins=${plugins.map(({ name }) => name).join()}`] : [];
  const NODE_OPTIONS = profiles && `--cpu-prof --cpu-prof-dir=${JSON.stringify(profiles)}`;
  return async (cluster) => {
    await cluster.installCrds([...plugins, await crdOf(workloadHistories)]);
    const peer = await Peer.prepare(cluster, 'coxswain');
    const { PATH, COXSWAIN_TOOLS_DIR } = process.env;
    await peer.start({
      program,
      args: ['run', `--webhook-url=${peer.webhookUrl('')}`, `--health-addr=${peer.healthAddress}`, ...chosen],
      env: { PATH, COXSWAIN_TOOLS_DIR, NODE_OPTIONS },
      isReady: () => peer.log.split('Controller started').length > plugins.length && isReady(peer),
    });
    return [peer];
  };
}

async function isReady({ healthAddress }: Peer): Promise<boolean> {
  return (await fetch(`http://${healthAddress}/readyz`)).ok;
}
