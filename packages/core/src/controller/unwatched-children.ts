import { isNotFound, type KubeClient } from '@coxswain/kube';
import { controllerUidOf, isResource, type KubeObject, type Resource } from '@coxswain/sdk';
import { CHILD_LABEL } from '../plan/record.ts';
import { inParallel } from '../base/in-parallel.ts';
import type { ChildCaches } from './child-caches.ts';
import { childKey, type ChildName, type WorkloadMemory } from './workload-memory.ts';

type StraysByOwner = Map<string, ChildName[]>;

/**
 * Brings children that lack our label into the caches: those that another operator made, and those whose label
 * someone removed. A pass that missed them would report wrong counts, or fail to stop them.
 */
export class StrayChildren {
  readonly #client: KubeClient;
  readonly #caches: ChildCaches;
  readonly #resource: Resource;
  readonly #sweeps = new Map<string, Promise<StraysByOwner>>();

  constructor(client: KubeClient, caches: ChildCaches, resource: Resource) {
    this.#client = client;
    this.#caches = caches;
    this.#resource = resource;
  }

  async claim(workload: KubeObject, memory: WorkloadMemory, signal: AbortSignal): Promise<void> {
    if (memory.needsSweep) {
      const { namespace } = workload.metadata;
      const sweep = this.#sweep(namespace);
      const found = await sweep;
      for (const { kind, name } of found.get(workload.metadata.uid) ?? []) memory.addStray(kind, name);
      found.delete(workload.metadata.uid);
      // A sweep that was forgotten meanwhile may have missed children.
      memory.needsSweep = this.#sweeps.get(namespace) !== sweep;
    }
    for (const { kind, object } of memory.unlabelled.splice(0)) memory.addStray(kind, object.metadata.name);
    const failures: unknown[] = [];
    await inParallel([...memory.strays.values()], async (stray) => {
      try {
        await this.#claimOne(workload, stray, memory, signal);
      } catch (error) {
        failures.push(error);
      }
      return true;
    });
    if (failures.length > 0) throw failures[0];
  }

  /** The next workload that needs a sweep of this namespace gets a fresh one. */
  forget(namespace: string): void {
    this.#sweeps.delete(namespace);
  }

  async #claimOne(
    workload: KubeObject,
    stray: ChildName,
    memory: WorkloadMemory,
    signal: AbortSignal,
  ): Promise<void> {
    const { kind, name } = stray;
    const ref = { namespace: workload.metadata.namespace, name };
    const object = await this.#client.get(kind, ref, { signal });
    memory.strays.delete(childKey(kind, name));
    if (!object || controllerUidOf(object) !== workload.metadata.uid) return;
    memory.contested.delete(childKey(kind, name));
    const isWatched = isResource(kind) || object.metadata.labels?.[CHILD_LABEL] !== undefined;
    const body = { metadata: { uid: object.metadata.uid, labels: { [CHILD_LABEL]: 'true' } } };
    try {
      const labelled = isWatched
        ? object
        : await this.#client.patch(kind, ref, { type: 'merge', body }, { signal });
      this.#caches.of(kind)?.informer.recordWrite(labelled);
    } catch (error) {
      memory.unlabelled.push({ kind, object });
      throw error;
    }
  }

  /** One listing of a namespace serves all its workloads. It has no signal, since it outlives the pass that began it. */
  #sweep(namespace: string): Promise<StraysByOwner> {
    let sweep = this.#sweeps.get(namespace);
    if (!sweep) {
      sweep = this.#listUnlabelled(namespace);
      this.#sweeps.set(namespace, sweep);
      sweep.catch(() => this.#sweeps.delete(namespace));
    }
    return sweep;
  }

  async #listUnlabelled(namespace: string): Promise<StraysByOwner> {
    const found: StraysByOwner = new Map();
    for (const { kind, informer } of this.#caches.all) {
      if (isResource(kind) || isNotFound(informer.lastError)) continue;
      const pages = this.#client.pages(kind, {
        namespace,
        labelSelector: `!${CHILD_LABEL}`,
        metadataOnly: true,
      });
      for await (const page of pages) {
        for (const { metadata } of page) {
          const owner = metadata.ownerReferences?.find(({ controller }) => controller);
          if (owner?.kind !== this.#resource.kind) continue;
          const strays = found.get(owner.uid) ?? [];
          found.set(owner.uid, strays);
          strays.push({ kind, name: metadata.name });
        }
      }
    }
    return found;
  }
}
