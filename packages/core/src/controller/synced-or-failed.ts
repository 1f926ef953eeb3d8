import type { Informer } from '@coxswain/kube';
import type { KubeObject } from '@coxswain/sdk';
import { defer, firstValueFrom, map, race } from 'rxjs';

/** Waits for an informer's first list, but gives back its error as soon as it has one. */
export async function syncedOrFailed(
  informer: Informer<KubeObject>,
  signal: AbortSignal | undefined,
): Promise<Error | undefined> {
  if (informer.synced) return undefined;
  if (informer.lastError) return informer.lastError;
  const settled = new AbortController();
  const synced$ = defer(() =>
    informer.whenSynced(signal ? AbortSignal.any([signal, settled.signal]) : settled.signal),
  ).pipe(map(() => undefined));
  try {
    return await firstValueFrom(race(synced$, informer.errors$));
  } finally {
    settled.abort();
  }
}
