import { isNotFound, type KubeClient } from '@coxswain/kube';
import { isResource, type ChildKind, type KubeObject, type Resource } from '@coxswain/sdk';
import { CHILD_LABEL } from '../plan/record.ts';
import type { ChildCaches } from './child-caches.ts';

export interface ChildName {
  kind: ChildKind;
  name: string;
}

type ByOwner = Map<string, ChildName[]>;

/** Finds children without our label, as another operator leaves them. One listing of a namespace serves all its workloads. */
export class NamespaceSweeps {
  readonly #client: KubeClient;
  readonly #caches: ChildCaches;
  readonly #resource: Resource;
  readonly #sweeps = new Map<string, Promise<ByOwner>>();
  /** Workloads that existed while this controller did not serve them. */
  readonly #unswept = new Set<string>();

  constructor(client: KubeClient, caches: ChildCaches, resource: Resource) {
    this.#client = client;
    this.#caches = caches;
    this.#resource = resource;
  }

  require(uid: string): void {
    this.#unswept.add(uid);
  }

  /** The next workload that needs a sweep of this namespace gets a fresh one. */
  invalidate(namespace: string): void {
    this.#sweeps.delete(namespace);
  }

  forget(uid: string): void {
    this.#unswept.delete(uid);
  }

  /** Gives each name once. */
  async take({ metadata: { namespace, uid } }: KubeObject): Promise<ChildName[]> {
    if (!this.#unswept.has(uid)) return [];
    const sweep = this.#sweepOf(namespace);
    const found = await sweep;
    const names = found.get(uid) ?? [];
    found.delete(uid);
    // A sweep that was invalidated meanwhile may have missed children.
    if (this.#sweeps.get(namespace) === sweep) this.#unswept.delete(uid);
    return names;
  }

  /** It has no signal, since it outlives the reconcile that began it. */
  #sweepOf(namespace: string): Promise<ByOwner> {
    let sweep = this.#sweeps.get(namespace);
    if (!sweep) {
      sweep = this.#listUnlabelled(namespace);
      this.#sweeps.set(namespace, sweep);
      sweep.catch(() => this.#sweeps.delete(namespace));
    }
    return sweep;
  }

  async #listUnlabelled(namespace: string): Promise<ByOwner> {
    const found: ByOwner = new Map();
    const selection = { namespace, labelSelector: `!${CHILD_LABEL}`, metadataOnly: true };
    for (const { kind, informer } of this.#caches.all) {
      if (isResource(kind) || isNotFound(informer.lastError)) continue;
      for await (const page of this.#client.pages(kind, selection)) {
        for (const { metadata } of page) {
          const owner = metadata.ownerReferences?.find(({ controller }) => controller);
          if (owner?.kind !== this.#resource.kind) continue;
          const names = found.get(owner.uid) ?? [];
          found.set(owner.uid, names);
          names.push({ kind, name: metadata.name });
        }
      }
    }
    return found;
  }
}
