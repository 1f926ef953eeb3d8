import type { KubeClient } from '@coxswain/kube';
import { qualifiedPluralOf, type KubeObject, type Lookup, type Reader } from '@coxswain/sdk';
import { isUsable, syncedOrFailed } from './cache-sync.ts';
import { groupKey, nameKey, trimmed, type Dependent, type LookupWatch } from './lookup-watch.ts';

export interface SessionOptions {
  /** The plugin's `reads`. Any other look-up is refused, since no permission was generated for it. */
  declared: readonly Lookup[];
  /** The only namespace that is read. */
  namespace: string;
  signal?: AbortSignal | undefined;
  /** Someone waits for the answer, so a read must not queue behind bulk writes. */
  urgent?: boolean;
  /** Woken when something that was read changes, until `release`. */
  dependent?: Dependent;
}

/** A read that failed, as opposed to a fault in the function that asked for it. */
export class LookupFailure extends Error {
  override readonly name = 'LookupFailure';

  constructor(lookup: Lookup, cause: unknown) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    super(`cannot read ${qualifiedPluralOf(lookup.kind)}: ${reason}`, { cause });
  }
}

/** Each round follows one more reference, so no honest function comes near this. */
const MAX_ROUNDS = 32;

/** The reads of one pass or one admission request. */
export class LookupSession {
  readonly reader: Reader = {
    get: <T extends KubeObject>(lookup: Lookup<T>, name: string) => this.#get(lookup, name) as T | undefined,
    list: <T extends KubeObject>(lookup: Lookup<T>, key: string) => this.#list(lookup, key) as readonly T[],
  };
  readonly #client: KubeClient;
  readonly #watchOf: (lookup: Lookup) => LookupWatch;
  readonly #options: SessionOptions;
  readonly #fetched = new Map<string, KubeObject | undefined>();
  readonly #missing = new Map<string, () => Promise<void>>();
  readonly #subscriptions = new Map<string, () => void>();

  constructor(client: KubeClient, watchOf: (lookup: Lookup) => LookupWatch, options: SessionOptions) {
    this.#client = client;
    this.#watchOf = watchOf;
    this.#options = options;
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

  release(): void {
    for (const unsubscribe of this.#subscriptions.values()) unsubscribe();
    this.#subscriptions.clear();
  }

  #get(lookup: Lookup, name: string): KubeObject | undefined {
    const namespace = this.#namespaceFor(lookup);
    const key = nameKey(namespace, name);
    const id = this.#idOf(lookup, key);
    if (!lookup.uncached) {
      const watch = this.#subscribe(lookup, key);
      const cached = watch.informer.get(namespace, name);
      if (cached) return cached;
      if (lookup.labelSelector !== undefined) {
        this.#requireSync(lookup, watch);
        return undefined;
      }
    }
    // The object may have been made a moment ago, so the API server has the last word on a miss.
    if (!this.#fetched.has(id) && isObjectName(name)) {
      this.#missing.set(id, async () => {
        const object = await this.#client
          .get(
            lookup.kind,
            { namespace, name },
            { signal: this.#options.signal, urgent: this.#options.urgent },
          )
          .catch((error: unknown) => Promise.reject(new LookupFailure(lookup, error)));
        this.#fetched.set(id, object && trimmed(lookup, object));
      });
    }
    return this.#fetched.get(id);
  }

  #list(lookup: Lookup, group: string): readonly KubeObject[] {
    if (lookup.uncached || !lookup.groupBy) {
      throw new Error(`the look-up of ${lookup.kind.plural} needs groupBy, and a cache, to be listed`);
    }
    const key = groupKey(this.#namespaceFor(lookup), group);
    const watch = this.#subscribe(lookup, key);
    this.#requireSync(lookup, watch);
    return watch.group(key);
  }

  #requireSync(lookup: Lookup, { informer }: LookupWatch): void {
    const watched = { informer, optional: lookup.optional };
    if (isUsable(watched)) return;
    this.#missing.set(this.#idOf(lookup, 'sync'), async () => {
      const error = await syncedOrFailed(informer, this.#options.signal);
      if (error && !isUsable(watched)) throw new LookupFailure(lookup, error);
    });
  }

  #subscribe(lookup: Lookup, key: string): LookupWatch {
    const id = this.#idOf(lookup, key);
    const watch = this.#watchOf(lookup);
    const { dependent } = this.#options;
    if (dependent && !this.#subscriptions.has(id)) {
      watch.addDependent(key, dependent);
      this.#subscriptions.set(id, () => watch.removeDependent(key, dependent));
    }
    return watch;
  }

  #idOf(lookup: Lookup, key: string): string {
    const position = this.#options.declared.indexOf(lookup);
    if (position < 0) throw new Error(`the look-up of ${lookup.kind.plural} is not in the plugin's reads`);
    return `${position}/${key}`;
  }

  #namespaceFor(lookup: Lookup): string | undefined {
    return lookup.kind.clusterScoped ? undefined : this.#options.namespace;
  }
}

/** The API server stores nothing under any other name, and answers some of them with an error. */
function isObjectName(name: string): boolean {
  return /^[^/%]{1,253}$/.test(name) && name !== '.' && name !== '..';
}
