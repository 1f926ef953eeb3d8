import type { Informer, Informers, KubeClient } from '@coxswain/kube';
import type { KubeObject, Lookup, Reader } from '@coxswain/sdk';
import { LookupSession, type SessionOptions } from './lookup-session.ts';
import { LookupWatch } from './lookup-watch.ts';

/** The look-up watches of one operator. Each starts when a plugin first reads it. */
export class Lookups {
  readonly #client: KubeClient;
  readonly #informers: Informers;
  readonly #watches = new Map<Lookup, LookupWatch>();

  constructor(client: KubeClient, informers: Informers) {
    this.#client = client;
    this.#informers = informers;
  }

  open(options: SessionOptions): LookupSession {
    return new LookupSession(this.#client, (lookup) => this.#watch(lookup), options);
  }

  /**
   * Runs a pure function, again each time it asked for something that had to be fetched first. So it must
   * start from a fresh draft and finish any iteration itself. Rejects when a read fails.
   */
  resolve<Result>(options: SessionOptions, compute: (reader: Reader) => Result): Promise<Result> {
    const session = this.open(options);
    return session.run(() => compute(session.reader));
  }

  /** For the core's own writes to an object that it looked up. */
  cacheOf(lookup: Lookup): Informer<KubeObject> {
    return this.#watch(lookup).informer;
  }

  #watch(lookup: Lookup): LookupWatch {
    const watch = this.#watches.get(lookup) ?? new LookupWatch(lookup, this.#informers);
    this.#watches.set(lookup, watch);
    return watch;
  }
}
