import { isResource, jobs, timestamp, type ChildKind, type KubeObject } from '@coxswain/sdk';
import type { Clock } from '../base/clock.ts';
import { isTerminating, suspendLifecycleOf } from '../plan/child-state.ts';
import { childKey } from './child-caches.ts';

/** Takes a deleted child as it was last stored. Only a deletion in the foreground waits for the pods. */
function mayHaveLeftPods(child: KubeObject): boolean {
  const { finalizers = [] } = child.metadata;
  return !isTerminating(child) || finalizers.some((finalizer) => finalizer !== 'foregroundDeletion');
}

function nameReuseDelayMsOf(kind: ChildKind): number {
  const fallback = isResource(kind) ? undefined : suspendLifecycleOf(jobs)?.nameReuseDelayMs;
  return suspendLifecycleOf(kind)?.nameReuseDelayMs ?? fallback ?? 0;
}

/** What still matters of children that have been deleted. */
export class Tombstones {
  readonly #clock: Clock;
  /**
   * By workload: finished children that were deleted, perhaps by their TTL, before any status told of their
   * outcome. They are shown as terminating until one has; otherwise their work would be done again.
   */
  readonly #finished = new Map<string, { kind: ChildKind; object: KubeObject }[]>();
  /** When each name may be used again, oldest first. */
  readonly #heldNames = new Map<string, number>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  add(kind: ChildKind, object: KubeObject, ownerUid: string | undefined): void {
    if (!suspendLifecycleOf(kind)) return;
    if (!kind.isFinished?.(object)) {
      if (mayHaveLeftPods(object)) this.#holdName(kind, object);
    } else if (ownerUid) {
      // Times have whole seconds. Rounding up keeps the deletion after the end that came before it.
      const deletionTimestamp = timestamp(new Date(this.#clock.date().getTime() + 1000));
      const metadata = Object.freeze({ deletionTimestamp, ...object.metadata });
      const finished = this.#finished.get(ownerUid) ?? [];
      finished.push({ kind, object: Object.freeze({ ...object, metadata }) });
      this.#finished.set(ownerUid, finished);
    }
  }

  finishedOf(ownerUid: string): readonly { kind: ChildKind; object: KubeObject }[] {
    return this.#finished.get(ownerUid) ?? [];
  }

  /** Drops the oldest finished children, once a stored status has taken them into account. */
  forget(ownerUid: string, count = Infinity): void {
    const finished = this.#finished.get(ownerUid);
    finished?.splice(0, count);
    if (finished?.length === 0) this.#finished.delete(ownerUid);
  }

  nameHeldForMs(kind: ChildKind, namespace: string, name: string): number {
    const usableAt = this.#heldNames.get(`${namespace}/${childKey(kind, name)}`);
    return usableAt === undefined ? 0 : Math.max(0, usableAt - this.#clock.now());
  }

  #holdName(kind: ChildKind, { metadata: { namespace, name } }: KubeObject): void {
    const now = this.#clock.now();
    const added = `${namespace}/${childKey(kind, name)}`;
    this.#heldNames.delete(added);
    for (const [key, usableAt] of this.#heldNames) {
      if (usableAt > now) break;
      this.#heldNames.delete(key);
    }
    this.#heldNames.set(added, now + nameReuseDelayMsOf(kind));
  }
}
