import { ApiError, ConnectionError, type KubeClient } from '@coxswain/kube';
import type { QueueEntry } from './kinds.ts';

/** Both count from 1. */
export interface Position {
  inQueue: number;
  inClusterQueue: number;
}

interface PendingWorkloads {
  items?:
    { metadata?: { name?: string }; positionInLocalQueue?: number; positionInClusterQueue?: number }[] | null;
}

/** The most that Kueue gives. Its default would hide a workload far back in a long queue. */
const LIMIT = 100_000;
/** An aggregated API that is down can hang, and the rest of the answer is of use without it. */
const PATIENCE_MS = 3000;

/** From Kueue's visibility API. Nothing if that is absent, refuses, or does not list the Workload. */
export async function positionOf(
  client: KubeClient,
  { apiVersion, metadata: { namespace, name }, spec }: QueueEntry,
): Promise<Position | undefined> {
  if (!spec?.queueName) return undefined;
  const queue = `namespaces/${namespace}/localqueues/${encodeURIComponent(spec.queueName)}`;
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    const path = `/apis/visibility.${apiVersion}/${queue}/pendingworkloads`;
    const { items } = await client.request<PendingWorkloads>({ path, query: { limit: LIMIT }, signal });
    const { positionInLocalQueue: local, positionInClusterQueue: shared } =
      items?.find(({ metadata }) => metadata?.name === name) ?? {};
    if (local === undefined || shared === undefined) return undefined;
    return { inQueue: local + 1, inClusterQueue: shared + 1 };
  } catch (error) {
    if (signal.aborted || error instanceof ApiError || error instanceof ConnectionError) return undefined;
    throw error;
  }
}
