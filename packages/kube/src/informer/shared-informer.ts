import type { ApiKind, KubeObject } from '@coxswain/sdk';
import { Observable, Subject } from 'rxjs';
import type { KubeClient } from '../client/client.ts';
import { asError } from '../errors.ts';
import { type Backoff, onAbort, untilAborted } from '../time.ts';
import { Cache, keyOf } from './cache.ts';
import { deepFreeze, withoutManagedFields } from './freeze.ts';
import { GuardedObservable } from './guarded-observable.ts';
import { IndexedStore, storeKey } from './indexed-store.ts';
import { Reflector } from './reflector.ts';
import { Sharing } from './sharing.ts';
import type { Change, Informer, InformerOptions, InformersOptions, WatchSource } from './types.ts';
import type { WriteRecord } from './write-records.ts';

const DEFAULT_BACKOFF: Backoff = { initialMs: 800, maxMs: 30_000 };
/** Bookmarks come about once a minute. */
const DEFAULT_PATIENCE_MS = 90_000;

/** One view of a kind, fed by a watch for each namespace, or by one for all of them. */
export class SharedInformer<T extends KubeObject> implements Informer<T> {
  readonly changes$: Observable<Change<T>>;
  readonly errors$: Observable<Error>;
  readonly #kind: ApiKind<T>;
  readonly #transform?: (object: T) => T;
  readonly #stop: AbortSignal;
  readonly #report: (error: unknown) => void;
  readonly #view = new IndexedStore<T>();
  readonly #sharing = new Sharing<T>((key) => this.#view.get(key));
  /** By namespace; `undefined` stands for all. */
  readonly #reflectors = new Map<string | undefined, Reflector<T>>();
  readonly #changes = new Subject<Change<T>>();
  readonly #errors = new Subject<Error>();
  readonly #firstSync = Promise.withResolvers<void>();
  #synced = false;

  constructor(
    client: KubeClient,
    kind: ApiKind<T>,
    { transform, filter, ...selection }: InformerOptions<T>,
    shared: InformersOptions,
    stop: AbortSignal,
  ) {
    const { labelSelector } = selection;
    this.#kind = kind;
    this.#transform = transform;
    this.#stop = stop;
    this.#report = (error) => shared.onError?.(asError(error), { kind, labelSelector });
    this.errors$ = new GuardedObservable(this.#errors, this.#report);
    this.changes$ = new GuardedObservable(this.#replayThenFollow(), this.#report);

    for (const namespace of namespacesOf(kind, selection.namespace, shared.namespaces)) {
      const source: WatchSource = { kind, namespace, labelSelector };
      const reflector = new Reflector({
        client,
        kind,
        selection: { ...selection, namespace },
        cache: new Cache(this.#view),
        backoff: shared.backoff ?? DEFAULT_BACKOFF,
        patienceMs: shared.patienceMs ?? DEFAULT_PATIENCE_MS,
        isWanted: (object) => !filter || this.#guarded(filter, object) === true,
        prepare: (object) => this.#prepare(object),
        onChanges: (changes) => this.#announce(changes),
        onListed: (isRelist) => isRelist && shared.onRelist?.(source),
        onHeard: () => shared.onHeard?.(source),
        onUnreadable: (error) => (shared.onUnreadable ?? shared.onError)?.(error, source),
        onError: (error) => {
          shared.onError?.(error, source);
          this.#errors.next(error);
        },
      });
      this.#reflectors.set(namespace, reflector);
      void reflector.run(stop);
    }
    onAbort(stop, () => {
      this.#changes.complete();
      this.#errors.complete();
    });
  }

  get synced(): boolean {
    return this.#synced;
  }

  get lastError(): Error | undefined {
    return this.#reflectors.values().find((reflector) => reflector.lastError)?.lastError;
  }

  async whenSynced(signal?: AbortSignal): Promise<void> {
    if (!this.#synced) await this.#wait(this.#firstSync.promise, signal);
  }

  /** It lists: a watch of a quiet kind may never report the version that a consistent read gives. */
  async catchUp(signal?: AbortSignal): Promise<void> {
    await this.#wait(Promise.all(this.#reflectors.values().map((reflector) => reflector.relist())), signal);
  }

  get(namespace: string | undefined, name: string): T | undefined {
    return this.#view.get(storeKey(this.#kind.clusterScoped ? undefined : namespace, name));
  }

  list(): readonly T[] {
    return this.#view.list();
  }

  addIndex(name: string, indexKeyOf: (object: T) => string | undefined): void {
    this.#view.addIndex(name, (object) => this.#guarded(indexKeyOf, object));
  }

  byIndex(name: string, key: string): readonly T[] {
    return this.#view.byIndex(name, key);
  }

  recordWrite(object: T, writer?: string): void {
    this.#cacheOf(object)?.recordWrite(recordOf(this.#prepare(object), writer));
  }

  recordDelete(object: T, writer?: string): void {
    this.#cacheOf(object)?.recordDelete(recordOf(object, writer));
  }

  #cacheOf({ metadata }: T): Cache<T> | undefined {
    return (this.#reflectors.get(undefined) ?? this.#reflectors.get(metadata.namespace))?.cache;
  }

  #prepare(object: T): T {
    const whole = withoutManagedFields(object);
    // What a transform gives may be the caller's own, and is not ours to rearrange.
    return this.#transform
      ? deepFreeze(this.#guarded(this.#transform, whole) ?? whole)
      : this.#sharing.freeze(whole);
  }

  /** One object that trips a caller's function must not stop the cache for all the others. */
  #guarded<Value>(read: (object: T) => Value, object: T): Value | undefined {
    try {
      return read(object);
    } catch (error) {
      this.#report(error);
      return undefined;
    }
  }

  #announce(changes: readonly Change<T>[]): void {
    this.#synced ||= this.#reflectors.values().every(({ cache }) => cache.version !== undefined);
    if (this.#synced) this.#firstSync.resolve();
    for (const change of changes) this.#changes.next(change);
  }

  #replayThenFollow(): Observable<Change<T>> {
    return new Observable((subscriber) => {
      for (const { cache } of this.#reflectors.values()) {
        for (const object of cache.watched.values())
          subscriber.next({ type: 'added', object, initial: true });
      }
      return this.#changes.subscribe(subscriber);
    });
  }

  #wait(work: Promise<unknown>, signal?: AbortSignal): Promise<unknown> {
    return untilAborted(work, AbortSignal.any(signal ? [signal, this.#stop] : [this.#stop]));
  }
}

function namespacesOf(kind: ApiKind, only?: string, shared: readonly string[] = []): (string | undefined)[] {
  if (kind.clusterScoped) return [undefined];
  return only !== undefined || shared.length === 0 ? [only] : [...new Set(shared)];
}

function recordOf<T extends KubeObject>(object: T, writer?: string): WriteRecord<T> {
  return { key: keyOf(object), object, writer, recordedAt: performance.now() };
}
