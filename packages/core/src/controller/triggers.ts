import type { Change, Workqueue } from '@coxswain/kube';
import type { ChildKind, KubeObject, Plugin, Workload } from '@coxswain/sdk';
import { Subscription } from 'rxjs';
import { isStarted, isTerminating } from '../plan/child-state.ts';
import type { Keeper } from '../plan/input.ts';
import { isKnownToBeFinished } from '../plugin/status.ts';
import { isSuspended } from '../plugin/workload.ts';
import { queueingOf } from '../queue/queueing.ts';
import { BURST_MS_PER_CHILD, CHILD_BURST_MS } from '../reconcile/timings.ts';
import type { ControllerState } from './controller-state.ts';

export const keyOf = ({ metadata }: KubeObject): string => `${metadata.namespace}/${metadata.name}`;

/** Turns changes of workloads and children into keys on the queue, and notes what current state cannot show. */
export class Triggers {
  readonly #plugin: Plugin;
  readonly #queue: Workqueue;
  readonly #state: ControllerState;
  readonly #onGone: (uid: string) => void;
  /** For each workload that the watch has announced, its number of children at the last reconcile. */
  readonly #sizes = new Map<string, number>();

  constructor(plugin: Plugin, queue: Workqueue, state: ControllerState, onGone: (uid: string) => void) {
    this.#plugin = plugin;
    this.#queue = queue;
    this.#state = state;
    this.#onGone = onGone;
  }

  follow(): Subscription {
    const { workloads, caches } = this.#state;
    const subscriptions = new Subscription();
    subscriptions.add(workloads.changes$.subscribe((change) => this.#onWorkload(change)));
    for (const { kind, informer } of caches.all)
      subscriptions.add(informer.changes$.subscribe((change) => this.#onChild(kind, change)));
    const { keeper } = queueingOf(this.#plugin);
    const places = keeper && this.#state.lookups.cacheOf(keeper.lookup);
    subscriptions.add(places?.changes$.subscribe((change) => keeper && this.#onPlace(keeper, change)));
    return subscriptions;
  }

  /** False until the watch has announced the workload, which then queues it, and again once it has gone. */
  knows(uid: string): boolean {
    return this.#sizes.has(uid);
  }

  noteSize(uid: string, children: number): void {
    if (this.knows(uid)) this.#sizes.set(uid, children);
  }

  /** Queues a workload because something that it looked up has changed. Its pods change in bursts, as children do. */
  wake(key: string, isBurst = false): void {
    const [namespace, name = ''] = key.split('/');
    const workload = this.#state.workloads.get(namespace, name);
    if (!workload) return;
    const options = { priority: this.#priorityOf(workload) };
    const size = this.#sizes.get(workload.metadata.uid) ?? 0;
    if (isBurst) this.#queue.addAfter(key, CHILD_BURST_MS + BURST_MS_PER_CHILD * size, options);
    else this.#queue.add(key, options);
  }

  clear(): void {
    for (const uid of this.#sizes.keys()) this.#forget(uid);
  }

  #onWorkload({ type, object, previous, initial, writer }: Change<Workload>): void {
    const { sweeps, specChanges } = this.#state;
    const { uid } = object.metadata;
    specChanges.noteChange(uid);
    if (type === 'deleted') {
      this.#queue.forget(keyOf(object));
      this.#forget(uid);
      return;
    }
    if (!this.knows(uid)) this.#sizes.set(uid, 0);
    if (initial) sweeps.require(uid);
    const [was, is] = [previous ?? object, object].map((each) => isSuspended(this.#plugin, each));
    if (was && !is) specChanges.noteResume(object);
    if (writer === this.#plugin.name) return;
    // One that is new to us has nothing urgent, unless it was suspended while no operator ran.
    const isUrgent =
      (is && (previous !== undefined || this.#hasRunningChild(object))) || this.#owesQuota(object);
    const key = keyOf(object);
    const add = (): void =>
      this.#queue.add(key, { priority: isUrgent ? 'high' : initial ? 'low' : 'normal' });
    if (isUrgent) sweeps.hurry();
    // It would only hold a worker while it waited, or have its namespace swept apart.
    if (initial && !isUrgent && this.#isAtRest(object)) sweeps.afterSweepOfAll(add);
    else add();
  }

  #isAtRest(workload: Workload): boolean {
    return (
      !isTerminating(workload) &&
      isKnownToBeFinished(this.#plugin, workload) &&
      !this.#hasRunningChild(workload)
    );
  }

  #hasRunningChild(workload: Workload): boolean {
    const { active, caches } = this.#state;
    return active.owns.some((kind) =>
      caches
        .controlledBy(workload, kind)
        .some((child) => isStarted(kind, child) && !kind.isFinished?.(child)),
    );
  }

  /** A queue frees quota only when the status of a suspended workload shows that its pods have gone. */
  #priorityOf(workload: Workload): 'high' | 'normal' {
    return isSuspended(this.#plugin, workload) || this.#owesQuota(workload) ? 'high' : 'normal';
  }

  #owesQuota(workload: Workload): boolean {
    const { keeper } = queueingOf(this.#plugin);
    if (!keeper) return false;
    const place = this.#state.lookups
      .cacheOf(keeper.lookup)
      .get(workload.metadata.namespace, keeper.nameOf(workload));
    return place !== undefined && keeper.holdsQuota(place) && !keeper.admits(place);
  }

  /** An eviction is as urgent as a suspend, and cancels the starts that are under way as one does. */
  #onPlace(keeper: Keeper, { type, object, previous, writer }: Change<KubeObject>): void {
    const isLost = type === 'deleted' || !keeper.admits(object);
    const wasHeld = previous ? keeper.admits(previous) : type === 'deleted' || keeper.holdsQuota(object);
    const reference = object.metadata.ownerReferences?.find(({ controller }) => controller);
    if (!isLost || !wasHeld || writer === this.#plugin.name || !reference || !this.knows(reference.uid))
      return;
    this.#state.specChanges.noteEviction(reference.uid);
    this.#state.sweeps.hurry();
    this.#queue.add(`${object.metadata.namespace}/${reference.name}`, { priority: 'high' });
  }

  #onChild(kind: ChildKind, { type, object, previous, initial, writer }: Change<KubeObject>): void {
    if (initial || (writer === this.#plugin.name && type !== 'deleted')) return;
    if (previous) this.#wakeOwnerOf(previous);
    const uid = this.#wakeOwnerOf(object);
    if (type !== 'deleted') return;
    // The watch selects by label, so losing the label looks like a deletion.
    if (uid && !writer && !isTerminating(object))
      this.#state.unwatched.suspect(uid, { kind, name: object.metadata.name });
    this.#state.tombstones.add(kind, object, uid);
  }

  /** Gives the owner's uid, if it is one of this plugin's workloads. */
  #wakeOwnerOf({ metadata }: KubeObject): string | undefined {
    const reference = metadata.ownerReferences?.find(({ controller }) => controller);
    const size = reference && this.#sizes.get(reference.uid);
    if (!reference || size === undefined) return undefined;
    const owner = this.#state.workloads.get(metadata.namespace, reference.name);
    if (owner?.metadata.uid !== reference.uid) return undefined;
    const priority = this.#priorityOf(owner);
    this.#queue.addAfter(keyOf(owner), CHILD_BURST_MS + BURST_MS_PER_CHILD * size, { priority });
    return reference.uid;
  }

  #forget(uid: string): void {
    this.#sizes.delete(uid);
    this.#onGone(uid);
  }
}
