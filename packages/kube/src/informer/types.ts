import type { ApiKind, KubeObject } from '@coxswain/sdk';
import type { Observable } from 'rxjs';
import type { Selection } from '../client/options.ts';
import type { Backoff } from '../time.ts';

export interface Change<T> {
  readonly type: 'added' | 'updated' | 'deleted';
  /** For a delete, the last known state. */
  readonly object: T;
  /** What the watch showed before. */
  readonly previous?: T;
  /** From the first list, or from the replay to a late subscriber. */
  readonly initial: boolean;
  /** Set when this is exactly the change that was recorded under that name. */
  readonly writer?: string;
}

/**
 * A cache of one kind that follows the API server. Its objects are deep-frozen and lack `managedFields`. Two of them
 * may share equal parts.
 */
export interface Informer<T extends KubeObject = KubeObject> {
  /** The first list has arrived. It stays true through later failures. */
  readonly synced: boolean;
  /** Why listing or watching fails now. A 404 means that the kind is not installed. */
  readonly lastError: Error | undefined;
  /** Each failure to list or watch. All are retried. */
  readonly errors$: Observable<Error>;
  /** The existing objects, then every change. The cache has changed before a listener runs. */
  readonly changes$: Observable<Change<T>>;
  /** Rejects only if the signal aborts or the informer stops. */
  whenSynced(signal?: AbortSignal): Promise<void>;
  /** Resolves once the cache is at least as new as a consistent read made now. */
  catchUp(signal?: AbortSignal): Promise<void>;
  get(namespace: string | undefined, name: string): T | undefined;
  list(): readonly T[];
  /** Does nothing if the name is taken. An object whose key is `undefined` is left out. */
  addIndex(name: string, keyOf: (object: T) => string | undefined): void;
  byIndex(name: string, key: string): readonly T[];
  /**
   * Shows the reply to a write or a live read until the watch reaches its version. One that the watch
   * has already passed is ignored. The parts of the object are frozen, not copied.
   */
  recordWrite(object: T, writer?: string): void;
  /** Hides this uid until the watch agrees that it is gone. */
  recordDelete(object: T, writer?: string): void;
}

export interface InformerOptions<T> extends Selection {
  /** Trims an object before it is cached, without changing its argument. It keeps name, uid and version. */
  readonly transform?: (object: T) => T;
  /**
   * Asked about each object that is not cached, before the transform. One that it refuses costs no memory, and is
   * asked about again when it changes or is listed. Give a `transformKey` with it.
   */
  readonly filter?: ((object: T) => boolean) | undefined;
  /** Callers that give the same key share an informer. Default: those that give the same function do. */
  readonly transformKey?: string;
}

/** One watch. */
export interface WatchSource {
  readonly kind: ApiKind;
  readonly namespace?: string;
  readonly labelSelector?: string;
}

export interface InformersOptions {
  /** Default: all. */
  readonly namespaces?: readonly string[];
  /** A list or watch failed and will be retried, or a listener, index or transform threw. */
  readonly onError?: (error: Error, source: WatchSource) => void;
  /** An object was set aside, and the cache keeps its last readable state, if any. Default: `onError`. */
  readonly onUnreadable?: (error: Error, source: WatchSource) => void;
  /** A list other than the first replaced the cache. */
  readonly onRelist?: (source: WatchSource) => void;
  /** The server sent something, if only a bookmark. */
  readonly onHeard?: (source: WatchSource) => void;
  /** Between failed attempts. Default: 0.8 s to 30 s. */
  readonly backoff?: Backoff;
  /** How long a watch may say nothing, or fail to show a recorded write, before it is doubted. Default: 90 s. */
  readonly patienceMs?: number;
}
