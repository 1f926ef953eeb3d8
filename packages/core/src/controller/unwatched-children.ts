import type { KubeClient } from '@coxswain/kube';
import { backoffMs } from '@coxswain/kube/internal';
import { controllerUidOf, isResource, type ChildKind, type KubeObject } from '@coxswain/sdk';
import { inParallel } from '../base/in-parallel.ts';
import { isTerminating } from '../plan/child-state.ts';
import { hasChildLabel } from '../plan/record.ts';
import { UNWATCHED_POLL } from '../reconcile/timings.ts';
import { childKey, type ChildCaches } from './child-caches.ts';
import type { ChildName } from './namespace-sweeps.ts';

interface Unwatched extends ChildName {
  /** As last read or written. Absent while it is only suspected to exist. */
  object?: KubeObject;
}

interface OfWorkload {
  readonly children: Map<string, Unwatched>;
  /** Names that a create found taken. They are read from now on, and not created again. */
  readonly contested: Set<string>;
  pollsSinceChange: number;
}

/**
 * Children that no watch shows, because they lack our label: another operator made them, or someone removed it.
 * A reconcile that missed them would report wrong counts, or fail to stop them. So each one reads them again.
 */
export class UnwatchedChildren {
  readonly #client: KubeClient;
  readonly #caches: ChildCaches;
  readonly #byWorkload = new Map<string, OfWorkload>();

  constructor(client: KubeClient, caches: ChildCaches) {
    this.#client = client;
    this.#caches = caches;
  }

  of(uid: string): { kind: ChildKind; object: KubeObject }[] {
    const children = this.#byWorkload.get(uid)?.children.values() ?? [];
    return [...children].flatMap(({ kind, object }) => (object ? { kind, object } : []));
  }

  /** Has the next `refresh` look for a child under this name. */
  suspect(uid: string, { kind, name }: ChildName): void {
    const { children } = this.#stateOf(uid);
    if (!children.has(childKey(kind, name))) children.set(childKey(kind, name), { kind, name });
  }

  /** The name may be held by a child whose create lost its reply, or by another owner's object. */
  contest(uid: string, child: ChildName): void {
    this.suspect(uid, child);
    this.#stateOf(uid).contested.add(childKey(child.kind, child.name));
  }

  isContested(uid: string, { kind, name }: ChildName): boolean {
    return this.#byWorkload.get(uid)?.contested.has(childKey(kind, name)) === true;
  }

  /** Reads each again, and rejects if any read fails. */
  async refresh({ metadata: { namespace, uid } }: KubeObject, signal: AbortSignal): Promise<void> {
    const state = this.#byWorkload.get(uid);
    if (!state) return;
    state.pollsSinceChange++;
    const failures: unknown[] = [];
    await inParallel([...state.children.values()], async ({ kind, name }) => {
      try {
        const object = await this.#client.get(kind, { namespace, name }, { signal });
        if (object && controllerUidOf(object) === uid) this.take(uid, kind, object);
        else this.remove(uid, { kind, name });
      } catch (error) {
        failures.push(error);
      }
      return true;
    });
    if (failures.length > 0) throw failures[0];
  }

  /** Takes a child as the API server has just given it. One that the watch will show goes into the cache. */
  take(uid: string, kind: ChildKind, object: KubeObject, writer?: string): void {
    const { name, resourceVersion } = object.metadata;
    this.#byWorkload.get(uid)?.contested.delete(childKey(kind, name));
    if (isResource(kind) || hasChildLabel(object)) {
      this.#caches.of(kind)?.informer.recordWrite(object, writer);
      this.remove(uid, { kind, name });
      return;
    }
    const state = this.#stateOf(uid);
    const earlier = state.children.get(childKey(kind, name))?.object;
    if (earlier?.metadata.resourceVersion !== resourceVersion) state.pollsSinceChange = 0;
    state.children.set(childKey(kind, name), { kind, name, object });
  }

  remove(uid: string, { kind, name }: ChildName): void {
    const state = this.#byWorkload.get(uid);
    state?.children.delete(childKey(kind, name));
    if (state && state.children.size + state.contested.size === 0) this.#byWorkload.delete(uid);
  }

  /** Stops reading objects that turned out not to be children. */
  ignore(uid: string, foreign: readonly KubeObject[]): void {
    const uids = new Set(foreign.map(({ metadata }) => metadata.uid));
    for (const { kind, object } of this.of(uid))
      if (uids.has(object.metadata.uid)) this.remove(uid, { kind, name: object.metadata.name });
  }

  /** When to look again at those whose state can still change. */
  pollAfterMs(uid: string): number | undefined {
    const mayChange = this.of(uid).some(
      ({ kind, object }) => isTerminating(object) || (kind.lifecycle && !kind.isFinished?.(object)),
    );
    return mayChange ? backoffMs(UNWATCHED_POLL, this.#stateOf(uid).pollsSinceChange) : undefined;
  }

  forget(uid: string): void {
    this.#byWorkload.delete(uid);
  }

  #stateOf(uid: string): OfWorkload {
    const state = this.#byWorkload.get(uid) ?? {
      children: new Map(),
      contested: new Set(),
      pollsSinceChange: 0,
    };
    this.#byWorkload.set(uid, state);
    return state;
  }
}
