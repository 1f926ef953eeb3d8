import { isNotFound, type KubeClient } from '@coxswain/kube';
import type { KubeObject, Lookup, Reader } from '@coxswain/sdk';
import { LookupFailure, visibleThrough } from '../plugin/lookups.ts';
import { QUEUE_LIST_PATIENCE_MS } from '../reconcile/timings.ts';
import { isUsable, syncedOrFailed } from './cache-sync.ts';
import { groupKey, nameKey, type Dependent, type LookupWatch } from './lookup-watch.ts';

export interface SessionOptions {
  /** The only namespace that is read. */
  namespace: string;
  signal?: AbortSignal | undefined;
  /** Someone waits for the answer, so a read must not queue behind bulk writes. */
  urgent?: boolean;
  /** Woken when something that was read changes, until `release`. */
  dependent?: Dependent;
}

/** Each round follows one more reference, so no honest function comes near this. */
const MAX_ROUNDS = 32;

const idOf = ({ kind, labelSelector = '' }: Lookup, key: string): string =>
  `${kind.plural}.${kind.version}.${kind.group} ${labelSelector} ${key}`;

/** The reads of one reconcile or one admission request. */
export class LookupSession {
  readonly reader: Reader = {
    get: <T extends KubeObject>(lookup: Lookup<T>, name: string) => this.#get(lookup, name) as T | undefined,
    list: <T extends KubeObject>(lookup: Lookup<T>, key: string) => this.#list(lookup, key) as readonly T[],
  };
  readonly #client: KubeClient;
  readonly #watchOf: (lookup: Lookup) => LookupWatch;
  readonly #options: SessionOptions;
  readonly #fetched = new Map<string, unknown>();
  readonly #missing = new Map<string, () => Promise<void>>();
  readonly #subscriptions = new Map<LookupWatch, Set<string>>();

  constructor(client: KubeClient, watchOf: (lookup: Lookup) => LookupWatch, options: SessionOptions) {
    this.#client = client;
    this.#watchOf = watchOf;
    this.#options = options;
  }

  get isSubscribed(): boolean {
    return this.#subscriptions.size > 0;
  }

  /** A result, or a throw, counts only when the function had all that it asked for. */
  async run<Result>(compute: () => Result): Promise<Result> {
    for (let round = 0; round < MAX_ROUNDS; round++) {
      this.#missing.clear();
      try {
        const result = compute();
        if (this.#missing.size === 0) return result;
      } catch (error) {
        if (this.#missing.size === 0) throw error;
      }
      await Promise.all([...this.#missing.values()].map((fetch) => fetch()));
    }
    throw new Error(`still asked for new look-ups after ${MAX_ROUNDS} rounds`);
  }

  /** Gives `undefined` the first time, and has `run` fetch the value and call again. */
  fetch<Value>(lookup: Lookup, key: string, read: () => Promise<Value>): Value | undefined {
    const id = idOf(lookup, key);
    if (!this.#fetched.has(id)) {
      this.#missing.set(id, async () => {
        const value = await read().catch((error: unknown) =>
          Promise.reject(new LookupFailure(lookup, error)),
        );
        this.#fetched.set(id, value);
      });
    }
    return this.#fetched.get(id) as Value | undefined;
  }

  /** Drops an object that was fetched, and has been deleted since. */
  invalidate(lookup: Lookup, name: string): void {
    this.#fetched.delete(idOf(lookup, nameKey(this.#namespaceFor(lookup), name)));
  }

  /** As `reader.list`, but it waits only a moment for the first list, and gives a failure in place of throwing it. */
  tryList<T extends KubeObject>(
    lookup: Lookup<T>,
    group: string,
  ): readonly T[] | 'not-installed' | LookupFailure {
    const key = groupKey(this.#namespaceFor(lookup), group);
    const watch = this.#subscribe(lookup, key);
    const { informer } = watch;
    if (isNotFound(informer.lastError)) return 'not-installed';
    if (informer.synced) return watch.group(key) as readonly T[];
    this.fetch(lookup, 'first list', () =>
      syncedOrFailed(informer, AbortSignal.timeout(QUEUE_LIST_PATIENCE_MS)).catch(() => undefined),
    );
    return new LookupFailure(lookup, informer.lastError ?? 'the first list has not arrived');
  }

  release(): void {
    const { dependent } = this.#options;
    for (const [watch, keys] of this.#subscriptions)
      for (const key of keys) if (dependent) watch.removeDependent(key, dependent);
    this.#subscriptions.clear();
  }

  #get(lookup: Lookup, name: string): KubeObject | undefined {
    const namespace = this.#namespaceFor(lookup);
    const key = nameKey(namespace, name);
    if (!lookup.uncached) {
      const watch = this.#subscribe(lookup, key);
      const cached = watch.informer.get(namespace, name);
      if (cached) return cached;
      if (lookup.labelSelector !== undefined) {
        this.#requireSync(lookup, watch);
        return undefined;
      }
    }
    if (!isObjectName(name)) return undefined;
    // The object may have been made a moment ago, so the API server has the last word on a miss.
    const { signal, urgent } = this.#options;
    const object = this.fetch(lookup, key, () =>
      this.#client.get(lookup.kind, { namespace, name }, { signal, urgent }),
    );
    return object && visibleThrough(lookup, object);
  }

  #list(lookup: Lookup, group: string): readonly KubeObject[] {
    const key = groupKey(this.#namespaceFor(lookup), group);
    const watch = this.#subscribe(lookup, key);
    this.#requireSync(lookup, watch);
    return watch.group(key);
  }

  #requireSync(lookup: Lookup, { informer }: LookupWatch): void {
    const watched = { informer, optional: lookup.optional };
    if (isUsable(watched)) return;
    // Two look-ups of one kind may have caches of their own, so this waits again for as long as it is asked.
    this.#missing.set(idOf(lookup, 'sync'), async () => {
      const error = await syncedOrFailed(informer, this.#options.signal);
      if (error && !isUsable(watched)) throw new LookupFailure(lookup, error);
    });
  }

  #subscribe(lookup: Lookup, key: string): LookupWatch {
    const watch = this.#watchOf(lookup);
    const { dependent } = this.#options;
    if (dependent) {
      watch.addDependent(key, dependent);
      this.#subscriptions.set(watch, (this.#subscriptions.get(watch) ?? new Set<string>()).add(key));
    }
    return watch;
  }

  #namespaceFor(lookup: Lookup): string | undefined {
    return lookup.kind.clusterScoped ? undefined : this.#options.namespace;
  }
}

/** The API server stores nothing under any other name, and answers some of them with an error. */
function isObjectName(name: string): boolean {
  return /^[^/%]{1,253}$/.test(name) && name !== '.' && name !== '..';
}
