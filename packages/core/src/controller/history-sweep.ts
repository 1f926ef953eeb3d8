import type { KubeClient } from '@coxswain/kube';
import { timestamp, type KubeObject } from '@coxswain/sdk';
import { timeOf } from '../recovery/history.ts';
import { HISTORY_LABELS, workloadHistories } from '../recovery/resource.ts';

/** When the workload was first found to be gone. A sweep sets it, so that a deletion itself costs no write. */
const ORPHANED_AT = 'coxswain.dev/orphaned-at';

export interface Sweep {
  readonly client: KubeClient;
  readonly namespaces: readonly (string | undefined)[];
  readonly retentionMs: number;
  readonly now: Date;
  readonly signal: AbortSignal;
  /** False for a workload that exists, and for one that this process cannot tell of. */
  isGone(workload: { group: string; kind: string; uid: string }): boolean;
}

/** Deletes the histories that have outlived their workloads for long enough. One that is refused stops no other. */
export async function sweepHistories(sweep: Sweep): Promise<void> {
  const { client, retentionMs, now, signal } = sweep;
  const expire = async ({ metadata }: KubeObject): Promise<unknown> => {
    const since = timeOf(metadata.annotations?.[ORPHANED_AT]);
    if (since !== undefined && now.getTime() < since + retentionMs) return undefined;
    if (since !== undefined)
      return client.delete(workloadHistories, metadata, { signal, propagation: 'Background' });
    const body = { metadata: { annotations: { [ORPHANED_AT]: timestamp(now) } } };
    return client.patch(workloadHistories, metadata, { type: 'merge', body }, { signal, metadataOnly: true });
  };
  let failure: Error | undefined;
  for (const namespace of sweep.namespaces) {
    for await (const page of client.pages(workloadHistories, { namespace, signal, metadataOnly: true })) {
      for (const history of page) {
        const label = (name: keyof typeof HISTORY_LABELS): string =>
          history.metadata.labels?.[HISTORY_LABELS[name]] ?? '';
        if (sweep.isGone({ group: label('group'), kind: label('kind'), uid: label('uid') }))
          await expire(history).catch((error: Error) => (failure ??= error));
      }
    }
  }
  if (failure) throw failure;
}
