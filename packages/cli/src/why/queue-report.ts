import type { KubeClient } from '@coxswain/kube';
import { QUEUE_NAME } from './kinds.ts';
import { queueWarningOf, type QueueWarning } from './queue-cause.ts';
import { lastEvictionOf, reasonForWaiting, stateOfEntry } from './queue-entry.ts';
import type { EntryState, Eviction } from './queue-entry.ts';
import { positionOf, type Position } from './queue-position.ts';
import { nodesOf, type TreeNode } from './tree.ts';

/** The field `queue` of the JSON output. */
export interface QueueReport {
  /** Of the LocalQueue. Empty for a workload that Kueue holds until it names one. */
  name: string;
  /** The name of the Kueue Workload. What follows, up to `warning`, comes from that. */
  workload?: string;
  state?: EntryState;
  /** While it has quota. */
  clusterQueue?: string | undefined;
  position?: Position | undefined;
  /** Why Kueue has not admitted it. */
  reason?: string | undefined;
  lastEviction?: Eviction | undefined;
  warning?: QueueWarning | undefined;
}

/** For the workload, or for the child that is queued in its place. Nothing if neither is in a queue. */
export async function queueReportOf(
  client: KubeClient,
  root: TreeNode,
  forbidden: readonly string[],
): Promise<QueueReport | undefined> {
  const entry = nodesOf(root).find(({ queueEntry }) => queueEntry !== undefined)?.queueEntry;
  const warning = queueWarningOf(root, forbidden);
  if (!entry) {
    const name = root.object.metadata.labels?.[QUEUE_NAME];
    return name ? { name, warning } : undefined;
  }
  const state = stateOfEntry(entry);
  return {
    name: entry.spec?.queueName ?? '',
    workload: entry.metadata.name,
    state,
    clusterQueue: state === 'finished' ? undefined : entry.status?.admission?.clusterQueue,
    position: state === 'pending' ? await positionOf(client, entry) : undefined,
    reason: reasonForWaiting(entry),
    lastEviction: lastEvictionOf(entry),
    warning,
  };
}
