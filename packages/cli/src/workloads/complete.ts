import type { KubeObject } from '@coxswain/sdk';
import type { WorkloadFlags } from '../configuration/flags.ts';
import { loadOfflinePlugins } from '../configuration/offline.ts';
import { namesWithHistory } from './histories.ts';
import { connect, pluginNamed } from './target.ts';

const PATIENCE_MS = 5000;

/** Kinds, and then the names of the workloads in the cluster. `includesGone` adds those that have left a history. */
export async function completeWorkload(
  operands: readonly string[],
  current: string,
  flags: WorkloadFlags,
  { includesGone }: { includesGone: boolean },
): Promise<string[]> {
  if (operands.length > 1 || operands[0]?.includes('/')) return [];
  const plugins = await loadOfflinePlugins(flags);
  const prefix = current.slice(0, current.indexOf('/') + 1);
  const kind = operands[0] ?? prefix.slice(0, -1);
  if (!kind) return plugins.all.map(({ resource }) => resource.kind.toLowerCase());

  const plugin = pluginNamed(kind, plugins);
  const { client, namespace } = await connect(flags, { timeoutMs: PATIENCE_MS });
  try {
    const selection = { namespace, signal: AbortSignal.timeout(PATIENCE_MS) };
    const existing = client.list<KubeObject>(plugin.resource, { ...selection, metadataOnly: true });
    // Either list may be refused, and the other is still of use.
    const lists = await Promise.allSettled([
      existing.then((objects) => objects.map(({ metadata }) => metadata.name)),
      includesGone ? namesWithHistory(client, plugin, selection) : [],
    ]);
    const names = lists.flatMap((list) => (list.status === 'fulfilled' ? list.value : []));
    return [...new Set(names)].sort().map((name) => `${prefix}${name}`);
  } finally {
    client.close();
  }
}
