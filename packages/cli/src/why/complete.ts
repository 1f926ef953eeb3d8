import type { KubeObject } from '@coxswain/sdk';
import type { WorkloadFlags } from '../configuration/flags.ts';
import { loadOfflinePlugins } from '../configuration/offline.ts';
import { connect, pluginNamed } from './target.ts';

const PATIENCE_MS = 5000;

/** Kinds, and then the names of the workloads in the cluster. */
export async function completeWorkload(
  operands: readonly string[],
  current: string,
  flags: WorkloadFlags,
): Promise<string[]> {
  if (operands.length > 1 || operands[0]?.includes('/')) return [];
  const plugins = await loadOfflinePlugins(flags);
  const prefix = current.slice(0, current.indexOf('/') + 1);
  const kind = operands[0] ?? prefix.slice(0, -1);
  if (!kind) return plugins.all.map(({ resource }) => resource.kind.toLowerCase());

  const { resource } = pluginNamed(kind, plugins);
  const { client, namespace } = await connect(flags, { timeoutMs: PATIENCE_MS });
  try {
    const selection = { namespace, metadataOnly: true, signal: AbortSignal.timeout(PATIENCE_MS) };
    return (await client.list<KubeObject>(resource, selection)).map(
      ({ metadata }) => `${prefix}${metadata.name}`,
    );
  } finally {
    client.close();
  }
}
