import type { OfflinePlugins } from '@coxswain/core/internal';
import type { KubeClient } from '@coxswain/kube';
import type { AnyPlugin, KubeObject } from '@coxswain/sdk';
import type { CauseName } from './cause.ts';
import { ClusterReader } from './cluster-reader.ts';
import { diagnose } from './diagnose.ts';
import { branchOf, type Branch } from './fold.ts';
import { leases } from './kinds.ts';
import { queueReportOf, type QueueReport } from './queue-report.ts';
import { titleOf, TreeReader } from './tree.ts';

export interface Target {
  plugin: AnyPlugin;
  namespace: string;
  name: string;
}

/** What `-o json` prints. */
export interface Explanation {
  version: 1;
  kind: string;
  namespace: string;
  name: string;
  cause: CauseName;
  summary: string;
  /** Absent for a workload that is in no queue. */
  queue?: QueueReport | undefined;
  tree: Branch;
  /** The kinds that could not be listed. */
  forbidden: string[];
}

/** One look at the cluster. Gives `undefined` if there is no such workload. */
export async function explain(
  client: KubeClient,
  plugins: OfflinePlugins,
  { plugin, namespace, name }: Target,
): Promise<Explanation | undefined> {
  const workload = await client.get<KubeObject>(plugin.resource, { namespace, name });
  if (!workload) return undefined;
  const reader = new ClusterReader(client, namespace);
  const root = await new TreeReader(reader, plugins).read(plugin.resource, workload);

  const { forbidden } = reader;
  const evidence = { root, forbidden, leases: [], now: new Date() };
  let cause = diagnose(evidence);
  // Every node has a Lease, so the list is long, and is made only when it can change the answer.
  if (cause.name === 'no-operator') {
    const everywhere = { namespace: undefined, fieldSelector: 'metadata.namespace!=kube-node-lease' };
    cause = diagnose({ ...evidence, leases: await reader.list(leases, everywhere) });
  }
  const summary = `${titleOf(workload)} ${cause.predicate.trim().replace(/\.$/, '')}.`;
  return {
    version: 1,
    kind: workload.kind,
    namespace,
    name,
    cause: cause.name,
    summary,
    queue: await queueReportOf(client, root, forbidden),
    tree: branchOf(root),
    forbidden,
  };
}
