import type { ApiKind, KubeObject } from '@coxswain/sdk';
import type { KubeClient } from '../client/client.ts';
import { acceptOf, withKind } from '../client/formats.ts';
import type { Selection } from '../client/options.ts';
import { collectionPath } from '../client/paths.ts';
import { ApiError, statusIn } from '../errors.ts';
import { onAbort } from '../time.ts';
import { WatchDecoder, type WatchEvent } from './watch-decoder.ts';

const SHORTEST_WATCH_SECONDS = 300;

export interface Watch<T> {
  readonly selection: Selection;
  readonly resourceVersion: string;
  readonly silenceMs: number;
  readonly signal: AbortSignal;
  /** The watch opened, or sent something. */
  readonly onHeard: () => void;
  readonly onEvent: (type: Exclude<WatchEvent['type'], 'ERROR'>, object: T) => void;
}

/**
 * Follows one watch request until the server closes it or it falls silent, and rejects for every other end.
 * Silence is no error: over an etcd that reports no progress, a quiet kind gets no bookmarks.
 */
export async function watchOnce<T extends KubeObject>(
  client: KubeClient,
  kind: ApiKind<T>,
  { selection, resourceVersion, silenceMs, signal, onHeard, onEvent }: Watch<T>,
): Promise<'closed' | 'silent'> {
  const { body, dropConnection } = await client.stream({
    path: collectionPath(kind, selection.namespace),
    query: {
      watch: true,
      allowWatchBookmarks: true,
      resourceVersion,
      labelSelector: selection.labelSelector,
      fieldSelector: selection.fieldSelector,
      // Random, so that watches which began together do not all reconnect together.
      timeoutSeconds: Math.floor(SHORTEST_WATCH_SECONDS * (1 + Math.random())),
    },
    accept: acceptOf(selection.metadataOnly),
    timeoutMs: silenceMs,
    signal,
  });
  const unlink = onAbort(signal, () => body.destroy());
  let isSilent = false;
  const silence = setTimeout(() => {
    isSilent = true;
    body.destroy();
    dropConnection();
  }, silenceMs);
  const deliver = (events: Iterable<WatchEvent>): void => {
    for (const event of events) {
      signal.throwIfAborted();
      if (event.type === 'ERROR') throw new ApiError(statusIn(event.object));
      onEvent(event.type, withKind(kind, event.object));
    }
  };

  try {
    onHeard();
    const decoder = new WatchDecoder();
    for await (const chunk of body) {
      silence.refresh();
      onHeard();
      deliver(decoder.push(chunk as Buffer));
    }
    if (!isSilent) deliver(decoder.end());
  } catch (error) {
    if (!isSilent) throw error;
  } finally {
    clearTimeout(silence);
    unlink();
    body.destroy();
  }
  return isSilent ? 'silent' : 'closed';
}
