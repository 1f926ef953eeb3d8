import { isNotFound, type Informer } from '@coxswain/kube';
import type { KubeObject } from '@coxswain/sdk';
import { defer, filter, firstValueFrom, map, race } from 'rxjs';

/** Waits for an informer's first list, but gives back an error as soon as it has one that `counts`. */
export async function syncedOrFailed(
  informer: Informer<KubeObject>,
  signal: AbortSignal | undefined,
  counts: (error: Error) => boolean = () => true,
): Promise<Error | undefined> {
  if (informer.synced) return undefined;
  if (informer.lastError && counts(informer.lastError)) return informer.lastError;
  const settled = new AbortController();
  const synced$ = defer(() =>
    informer.whenSynced(signal ? AbortSignal.any([signal, settled.signal]) : settled.signal),
  ).pipe(map(() => undefined));
  try {
    return await firstValueFrom(race(synced$, informer.errors$.pipe(filter(counts))));
  } finally {
    settled.abort();
  }
}

export interface Watched {
  informer: Informer<KubeObject>;
  optional?: boolean | undefined;
}

/** Whether a cache shows what there is. For an optional kind whose CRD is absent, that is nothing. */
export function isUsable({ informer, optional }: Watched): boolean {
  return informer.synced || (optional === true && isNotFound(informer.lastError));
}

export async function whenUsable({ informer, optional }: Watched, signal: AbortSignal): Promise<void> {
  await syncedOrFailed(informer, signal, (error) => optional === true && isNotFound(error));
}
