import { isNotFound, type KubeClient } from '@coxswain/kube';
import { sleep } from '@coxswain/kube/internal';
import { isResource, type ChildKind, type KubeObject, type Resource } from '@coxswain/sdk';
import type { Clock } from '../base/clock.ts';
import { CHILD_LABEL } from '../plan/record.ts';
import { SWEEP_PATIENCE_MS } from '../reconcile/timings.ts';
import type { ChildCaches } from './child-caches.ts';

export interface ChildName {
  kind: ChildKind;
  name: string;
}

interface SweepParts {
  client: KubeClient;
  caches: ChildCaches;
  resource: Resource;
  clock: Clock;
}

/** By the namespace and the uid of the owner. */
type ByOwner = Map<string, ChildName[]>;

interface SweepOfAll {
  /** Those for which it is still good. */
  readonly namespaces: Set<string>;
  /** `undefined` if it failed or gave up. */
  readonly found: Promise<ByOwner | undefined>;
  /** Resolves when unfinished workloads can wait no longer. */
  readonly patience: PromiseWithResolvers<undefined>;
}

const nothing = (): undefined => undefined;

/** Finds children without our label, as another operator leaves them. One listing serves many workloads. */
export class NamespaceSweeps {
  readonly #parts: SweepParts;
  readonly #sweeps = new Map<string, Promise<ByOwner>>();
  #ofAll: SweepOfAll | undefined;
  /** Workloads that existed while this controller did not serve them. */
  readonly #unswept = new Set<string>();

  constructor(parts: SweepParts) {
    this.#parts = parts;
  }

  /**
   * Lists the whole cluster once, in place of each of these namespaces. It gives up when that has taken as many
   * requests as they would, which it does where other people's objects are many.
   */
  sweepAll(namespaces: Set<string>, signal: AbortSignal): void {
    if (namespaces.size < 2) return;
    const mostPages = namespaces.size * this.#kinds().length;
    this.#ofAll = {
      namespaces,
      found: this.#listUnlabelled({ signal }, mostPages).catch(nothing),
      patience: Promise.withResolvers(),
    };
    sleep(SWEEP_PATIENCE_MS, signal, this.#parts.clock).then(() => this.hurry(), nothing);
  }

  /** From now on a reconcile lists its own namespace, until the sweep of all is done. */
  hurry(): void {
    this.#ofAll?.patience.resolve(undefined);
  }

  afterSweepOfAll(callback: () => void): void {
    if (this.#ofAll) void this.#ofAll.found.then(callback);
    else callback();
  }

  require(uid: string): void {
    this.#unswept.add(uid);
  }

  /** The next workload that needs a sweep of this namespace gets a fresh one. */
  invalidate(namespace: string): void {
    this.#sweeps.delete(namespace);
    this.#ofAll?.namespaces.delete(namespace);
  }

  forget(uid: string): void {
    this.#unswept.delete(uid);
  }

  /** Gives each name once. */
  async take({ metadata: { namespace, uid } }: KubeObject): Promise<ChildName[]> {
    if (!this.#unswept.has(uid)) return [];
    const sweep = this.#sweepOf(namespace);
    const found = await sweep;
    const names = found.get(`${namespace}/${uid}`) ?? [];
    found.delete(`${namespace}/${uid}`);
    // A sweep that was invalidated meanwhile may have missed children.
    if (this.#sweeps.get(namespace) === sweep) this.#unswept.delete(uid);
    return names;
  }

  /** It has no signal, since it outlives the reconcile that began it. */
  #sweepOf(namespace: string): Promise<ByOwner> {
    let sweep = this.#sweeps.get(namespace);
    if (!sweep) {
      const ofAll = this.#ofAll?.namespaces.has(namespace) ? this.#ofAll : undefined;
      sweep = Promise.race([ofAll?.found, ofAll?.patience.promise]).then(
        (found) => found ?? this.#listUnlabelled({ namespace }),
      );
      this.#sweeps.set(namespace, sweep);
      sweep.catch(() => this.#sweeps.delete(namespace));
    }
    return sweep;
  }

  #kinds(): ChildKind[] {
    return this.#parts.caches.all.flatMap(({ kind, informer }) =>
      isResource(kind) || isNotFound(informer.lastError) ? [] : kind,
    );
  }

  async #listUnlabelled(
    scope: { namespace: string } | { signal: AbortSignal },
    mostPages = Infinity,
  ): Promise<ByOwner> {
    const { client, resource } = this.#parts;
    const found: ByOwner = new Map();
    const selection = { ...scope, labelSelector: `!${CHILD_LABEL}`, metadataOnly: true };
    let pages = 0;
    for (const kind of this.#kinds()) {
      for await (const page of client.pages(kind, selection)) {
        if (++pages > mostPages) throw new RangeError(`the sweep takes more than ${mostPages} pages`);
        for (const { metadata } of page) {
          const owner = metadata.ownerReferences?.find(({ controller }) => controller);
          if (owner?.kind !== resource.kind) continue;
          const key = `${metadata.namespace}/${owner.uid}`;
          const names = found.get(key) ?? [];
          found.set(key, names);
          names.push({ kind, name: metadata.name });
        }
      }
    }
    return found;
  }
}
