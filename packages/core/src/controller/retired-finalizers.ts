import { isConflict, isNotFound, type Informer, type KubeClient } from '@coxswain/kube';
import type { Companion, KubeObject } from '@coxswain/sdk';
import { defer, filter, mergeMap, retry, timer, type Observable } from 'rxjs';
import { messageOf } from '../base/errors.ts';
import type { Logger } from '../base/logger.ts';
import { GuardedPatch } from '../plan/guarded-patch.ts';

const MAX_RETRY_DELAY_MS = 60_000;

/** Removes an earlier operator's finalizers from a kind, for as long as it is subscribed to. */
export function removeRetiredFinalizers(
  { kind, retiredFinalizers = [] }: Companion,
  informer: Informer<KubeObject>,
  client: KubeClient,
  logger: Logger,
): Observable<unknown> {
  const isRetired = (finalizer: string): boolean => retiredFinalizers.includes(finalizer);
  const release = async (object: KubeObject): Promise<void> => {
    const kept = object.metadata.finalizers?.filter((finalizer) => !isRetired(finalizer));
    const body = new GuardedPatch(object).set(['metadata', 'finalizers'], kept).operations;
    const { namespace, name } = object.metadata;
    try {
      await client.patch(kind, object.metadata, { type: 'json', body });
      const reason = 'it has a finalizer of an earlier operator';
      logger.info(`Updated ${kind.kind} ${name}`, { namespace, action: 'update', reason });
    } catch (error) {
      // A newer version comes through the watch and is looked at in its turn.
      if (isConflict(error) || isNotFound(error)) return;
      logger.warn(`Cannot remove a finalizer from ${kind.kind} ${name}: ${messageOf(error)}`, { namespace });
      throw error;
    }
  };
  return informer.changes$.pipe(
    filter(({ type, object }) => type !== 'deleted' && (object.metadata.finalizers ?? []).some(isRetired)),
    mergeMap(({ object }) =>
      defer(() => release(object)).pipe(
        retry({ delay: (_error, attempt) => timer(Math.min(2 ** attempt * 250, MAX_RETRY_DELAY_MS)) }),
      ),
    ),
  );
}
