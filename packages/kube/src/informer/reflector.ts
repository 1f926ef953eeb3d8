import { type ApiKind, getPath, type KubeObject } from '@coxswain/sdk';
import type { KubeClient } from '../client/client.ts';
import type { Selection } from '../client/options.ts';
import { ApiError, asError, ConnectionError, firstLineOf, hasCause, isNotFound } from '../errors.ts';
import { type Backoff, backoffMs, onAbort, sleep } from '../time.ts';
import { type Cache, keyOf } from './cache.ts';
import { deepFreeze } from './freeze.ts';
import { hasReached } from './resource-version.ts';
import type { Change } from './types.ts';
import { MalformedWatchError } from './watch-decoder.ts';
import { watchOnce } from './watch.ts';

/** A watch that ends sooner, with nothing new, has failed. */
const SHORTEST_HEALTHY_WATCH_MS = 1000;
/** Installing a CRD is an ordinary step, so it is noticed sooner than the end of an outage. */
const MISSING_KIND_MAX_DELAY_MS = 5000;
/** After this many failures in a row, a list takes the cache past a line that never parses. */
const MAX_MALFORMED_WATCHES = 3;
/** A server that lags catches up. One whose consistent reads stay older was restored from a backup. */
const MAX_OLDER_LISTS = 8;

export interface ReflectorOptions<T extends KubeObject> {
  readonly client: KubeClient;
  readonly kind: ApiKind<T>;
  readonly selection: Selection;
  readonly cache: Cache<T>;
  readonly backoff: Backoff;
  readonly patienceMs: number;
  /** Whether an object that is not cached yet should be. */
  readonly isWanted: (object: T) => boolean;
  /** Makes an object fit to cache. */
  readonly prepare: (object: T) => T;
  readonly onChanges: (changes: readonly Change<T>[]) => void;
  readonly onListed: (isRelist: boolean) => void;
  readonly onHeard: () => void;
  readonly onUnreadable: (error: Error) => void;
  readonly onError: (error: Error) => void;
}

/** Keeps one cache in step with the server: lists, watches from there, and recovers from every failure. */
export class Reflector<T extends KubeObject> {
  readonly cache: Cache<T>;
  lastError: Error | undefined;
  readonly #options: ReflectorOptions<T>;
  #round = new AbortController();
  #needsList = true;
  #nextList?: PromiseWithResolvers<void>;
  #failures = 0;
  #olderLists = 0;

  constructor(options: ReflectorOptions<T>) {
    this.cache = options.cache;
    this.#options = options;
  }

  /** Resolves when the signal aborts, and never rejects. */
  async run(stop: AbortSignal): Promise<void> {
    const { patienceMs } = this.#options;
    const audit = setInterval(() => {
      if (!this.#needsList && this.cache.hasRecordOlderThan(performance.now() - patienceMs))
        void this.relist();
    }, patienceMs / 2);
    onAbort(stop, () => {
      clearInterval(audit);
      this.#round.abort();
    });
    while (!stop.aborted) {
      this.#round = new AbortController();
      const { signal } = this.#round;
      try {
        if (this.#needsList) await this.#list(signal);
        await this.#watch(signal);
      } catch (error) {
        if (!signal.aborted) await sleep(this.#noteFailure(asError(error)), signal).catch(() => undefined);
      }
    }
  }

  /** Drops whatever is under way, and resolves once a list asked for after this call is in the cache. */
  relist(): Promise<void> {
    this.#needsList = true;
    this.#nextList ??= Promise.withResolvers();
    this.#round.abort();
    return this.#nextList.promise;
  }

  async #list(signal: AbortSignal): Promise<void> {
    const { client, kind, selection, onChanges, onListed, onHeard } = this.#options;
    const requestedAt = performance.now();
    const objects = new Map<string, T>();
    let version = '';
    for await (const page of client.pages(kind, { ...selection, signal })) {
      onHeard();
      version = page.resourceVersion;
      for (const listed of page) {
        if (!this.#isNamed(listed) || !this.#isWanted(listed)) continue;
        const key = keyOf(listed);
        const known = this.cache.watched.get(key);
        // Sharing what has not changed keeps a relist from doubling the memory in use.
        const object = known && isSameState(known, listed) ? known : this.#prepare(listed);
        // Leaving out an object that is still there would announce it as deleted.
        const kept = object ?? (known?.metadata.uid === listed.metadata.uid ? known : undefined);
        if (kept) objects.set(key, kept);
      }
    }
    signal.throwIfAborted();

    const current = this.cache.version;
    if (current !== version && hasReached(current, version) && ++this.#olderLists <= MAX_OLDER_LISTS) {
      throw new ConnectionError(`the list of ${kind.plural} is at version ${version}, older than the cache`);
    }
    const waiting = this.#nextList;
    this.#nextList = undefined;
    this.#needsList = false;
    this.#olderLists = 0;
    this.lastError = undefined;
    const changes = this.cache.replace({ objects, version, requestedAt });
    // Before the callbacks, which may throw. Those who wait still go on after them.
    waiting?.resolve();
    onChanges(changes);
    onListed(current !== undefined);
  }

  async #watch(signal: AbortSignal): Promise<void> {
    const { client, kind, selection, patienceMs, onChanges, onHeard } = this.#options;
    const resourceVersion = this.cache.version ?? '';
    let openedAt = Infinity;
    const wasHealthy = (): boolean =>
      this.cache.version !== resourceVersion || performance.now() - openedAt >= SHORTEST_HEALTHY_WATCH_MS;
    try {
      const end = await watchOnce(client, kind, {
        selection,
        resourceVersion,
        silenceMs: patienceMs,
        signal,
        onHeard: () => {
          openedAt = Math.min(openedAt, performance.now());
          this.lastError = undefined;
          onHeard();
        },
        onEvent: (type, object) => onChanges(this.#apply(type, object)),
      });
      if (end === 'silent' || wasHealthy()) return;
    } finally {
      if (wasHealthy()) this.#failures = 0;
    }
    throw new ConnectionError(`the watch of ${kind.plural} closed at once`);
  }

  #apply(type: string, sent: T): Change<T>[] {
    const { resourceVersion } = sent.metadata;
    if (type === 'BOOKMARK' || !this.#isNamed(sent) || !this.#isWanted(sent))
      return this.cache.advance(resourceVersion);
    const object = this.#prepare(sent);
    if (object) return this.cache.apply(object, type === 'DELETED');
    const known = this.cache.watched.get(keyOf(sent));
    if (!known || type !== 'DELETED') return this.cache.advance(resourceVersion);
    return this.cache.apply(deepFreeze({ ...known, metadata: { ...known.metadata, resourceVersion } }), true);
  }

  #isWanted(object: T): boolean {
    return this.cache.watched.has(keyOf(object)) || this.#options.isWanted(object);
  }

  /** Sets aside an item that has no name. */
  #isNamed(item: unknown): boolean {
    const { kind, onUnreadable } = this.#options;
    if (typeof getPath(item, ['metadata', 'name']) === 'string') return true;
    onUnreadable(new Error(`one of the ${kind.plural} cannot be read: it has no metadata.name`));
    return false;
  }

  /** Sets aside an object that cannot be cached, so that it does not stop the cache for all the others. */
  #prepare(object: T): T | undefined {
    const { kind, prepare, onUnreadable } = this.#options;
    try {
      return prepare(object);
    } catch (error) {
      onUnreadable(new Error(`${kind.kind} ${keyOf(object)} cannot be read: ${firstLineOf(error)}`));
      return undefined;
    }
  }

  /** Gives the delay before the next attempt. */
  #noteFailure(error: Error): number {
    const { backoff, onError } = this.#options;
    const earlierFailures = this.#failures++;
    const isStuck = error instanceof MalformedWatchError && this.#failures >= MAX_MALFORMED_WATCHES;
    this.#needsList ||= isExpiry(error) || isNotFound(error) || isStuck;
    // Versions expire in the ordinary course of things. Only one expiry after another is a fault.
    if (isExpiry(error) && earlierFailures === 0) return 0;

    this.lastError = error;
    onError(error);
    const maxMs = isNotFound(error) ? Math.min(backoff.maxMs, MISSING_KIND_MAX_DELAY_MS) : backoff.maxMs;
    return backoffMs({ ...backoff, maxMs }, earlierFailures);
  }
}

function isSameState({ metadata: left }: KubeObject, { metadata: right }: KubeObject): boolean {
  return left.uid === right.uid && left.resourceVersion === right.resourceVersion;
}

/** The server cannot go on from the version or the page that it was asked for. */
function isExpiry(error: Error): boolean {
  return (
    error instanceof ApiError &&
    (error.code === 410 ||
      hasCause(error, 'ResourceVersionTooLarge') ||
      error.message.includes('Too large resource version'))
  );
}
