import type { OfflinePlugins } from '@coxswain/core/internal';
import type { KubeClient } from '@coxswain/kube';
import type { WorkloadFlags } from '../configuration/flags.ts';
import { loadOfflinePlugins } from '../configuration/offline.ts';
import { warn } from '../terminal.ts';
import { connect, parseTarget, type Target } from './target.ts';

export interface Session {
  client: KubeClient;
  plugins: OfflinePlugins;
  target: Target;
}

const REQUEST_TIMEOUT_MS = 20_000;

/** Gives a command about one workload its plugins and a client, which is closed afterwards. */
export async function withWorkload(
  reference: string,
  flags: WorkloadFlags,
  run: (session: Session) => Promise<void>,
): Promise<void> {
  const plugins = await loadOfflinePlugins(flags);
  const { plugin, name } = parseTarget(reference, plugins);
  const { client, namespace } = await connect(flags, { timeoutMs: REQUEST_TIMEOUT_MS, onWarning: warn });
  try {
    await run({ client, plugins, target: { plugin, namespace, name } });
  } finally {
    client.close();
  }
}
