import type { KubeClient } from '@coxswain/kube';
import { sleep } from '@coxswain/kube/internal';
import { timestamp, type KubeObject } from '@coxswain/sdk';
import type { Clock } from '../base/clock.ts';
import { messageOf } from '../base/errors.ts';
import type { Logger } from '../base/logger.ts';
import { HISTORY_SWEEP } from '../reconcile/timings.ts';
import { timeOf } from '../recovery/history.ts';
import { HISTORY_LABELS, workloadHistories } from '../recovery/resource.ts';

/** When the workload was first found to be gone. A sweep sets it, so that a deletion itself costs no write. */
const ORPHANED_AT = 'coxswain.dev/orphaned-at';

export interface Sweep {
  readonly client: KubeClient;
  readonly namespaces: readonly (string | undefined)[];
  readonly retentionMs: number;
  readonly clock: Clock;
  readonly logger: Logger;
  readonly signal: AbortSignal;
  /** False for a workload that exists, and for one that this process cannot tell of. */
  isGone(workload: { group: string; kind: string; uid: string }): boolean;
  /** Called before each sweep, and says whether histories can be reached. */
  prepare(): Promise<boolean>;
}

/** Resolves when the signal aborts, and never rejects. */
export async function keepSweeping(sweep: Sweep): Promise<void> {
  const { retentionMs, clock, logger, signal } = sweep;
  const everyMs = Math.min(Math.max(retentionMs / 4, HISTORY_SWEEP.minMs), HISTORY_SWEEP.maxMs);
  for (let waitMs = Math.min(everyMs, HISTORY_SWEEP.firstMs); !signal.aborted; waitMs = everyMs) {
    try {
      await sleep(waitMs, signal, clock);
      if (await sweep.prepare()) await sweepHistories(sweep, clock.date());
    } catch (error) {
      if (!signal.aborted) logger.warn(`Cannot delete old histories: ${messageOf(error)}`);
    }
  }
}

/** Deletes the histories that have outlived their workloads for long enough. One that is refused stops no other. */
async function sweepHistories(sweep: Sweep, now: Date): Promise<void> {
  const { client, retentionMs, signal } = sweep;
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
