import type { Change, Informer, Workqueue } from '@coxswain/kube';
import { isResource, type ChildKind, type KubeObject, type Plugin, type Workload } from '@coxswain/sdk';
import { Subscription } from 'rxjs';
import type { LookupSession } from './lookup-session.ts';
import { isFieldTrue, isTerminating, suspendLifecycleOf } from '../plan/child-state.ts';
import type { ChildCaches } from './child-caches.ts';
import type { FreedNames } from './tombstones.ts';
import { WorkloadMemory } from './workload-memory.ts';

/** Siblings change in bursts. Waiting this long turns a burst into one pass and one status write. */
const CHILD_BURST_MS = 100;
/** A pass looks at every child. Waiting longer for more of them keeps its share of the processor the same. */
const BURST_MS_PER_CHILD = 0.1;

/** Takes a deleted child as it was last stored. Only a deletion in the foreground waits for the pods. */
function mayHaveLeftPods(child: KubeObject): boolean {
  const { finalizers = [] } = child.metadata;
  return !isTerminating(child) || finalizers.some((finalizer) => finalizer !== 'foregroundDeletion');
}

/** Turns changes of workloads and children into keys on the queue, and keeps each workload's memory. */
export class WorkloadTracker {
  readonly #plugin: Plugin;
  readonly #queue: Workqueue;
  readonly #freedNames: FreedNames;
  readonly #onGone: (uid: string) => void;
  readonly #memories = new Map<string, WorkloadMemory>();

  constructor(plugin: Plugin, queue: Workqueue, freedNames: FreedNames, onGone: (uid: string) => void) {
    this.#plugin = plugin;
    this.#queue = queue;
    this.#freedNames = freedNames;
    this.#onGone = onGone;
  }

  follow(workloads: Informer<Workload>, caches: ChildCaches): Subscription {
    const subscriptions = new Subscription();
    subscriptions.add(workloads.changes$.subscribe((change) => this.#onWorkload(change)));
    for (const { kind, informer } of caches.all) {
      subscriptions.add(informer.changes$.subscribe((change) => this.#onChild(kind, change)));
    }
    return subscriptions;
  }

  /** Absent until the watch has announced the workload, which then queues it. */
  memoryOf(workload: Workload): WorkloadMemory | undefined {
    return this.#memories.get(workload.metadata.uid);
  }

  /** The old session is released only now, so that no change falls between two passes unheard. */
  keepSession(workload: Workload, session: LookupSession): void {
    const memory = this.memoryOf(workload);
    memory?.session?.release();
    if (memory) {
      memory.session = session;
    } else {
      // It was deleted during the pass, which may have left something behind since.
      session.release();
      this.#onGone(workload.metadata.uid);
    }
  }

  clear(): void {
    for (const uid of this.#memories.keys()) this.#forget(uid);
  }

  #onWorkload({ type, object, previous, initial, writer }: Change<Workload>): void {
    const { namespace, name, uid } = object.metadata;
    const key = `${namespace}/${name}`;
    if (type === 'deleted') {
      this.#queue.forget(key);
      this.#forget(uid);
      return;
    }
    let memory = this.#memories.get(uid);
    if (!memory) {
      this.#memories.set(uid, (memory = new WorkloadMemory()));
      memory.needsSweep = initial;
    }
    const { field } = this.#plugin.suspension;
    if (previous && isFieldTrue(previous, field) !== isFieldTrue(object, field)) {
      memory.noteSuspension(isFieldTrue(object, field));
    }
    if (writer !== this.#plugin.name) this.#queue.add(key, initial ? { priority: 'low' } : undefined);
  }

  #onChild(kind: ChildKind, { type, object, previous, initial, writer }: Change<KubeObject>): void {
    if (initial || (writer === this.#plugin.name && type !== 'deleted')) return;
    if (previous) this.#wakeOwnerOf(previous);
    const memory = this.#wakeOwnerOf(object);
    if (type !== 'deleted') return;
    // The watch selects by label, so losing the label looks like a deletion.
    if (!writer && !isTerminating(object)) memory?.addStray(kind, object.metadata.name);
    if (!suspendLifecycleOf(kind)) return;
    const { namespace, name } = object.metadata;
    if (kind.isFinished?.(object)) memory?.addDeparted(kind, object);
    else if (!isResource(kind) && mayHaveLeftPods(object)) this.#freedNames.add(kind, namespace, name);
  }

  #wakeOwnerOf({ metadata }: KubeObject): WorkloadMemory | undefined {
    const owner = metadata.ownerReferences?.find(({ controller }) => controller);
    const memory = owner && this.#memories.get(owner.uid);
    if (!owner || !memory) return undefined;
    const burstMs = CHILD_BURST_MS + BURST_MS_PER_CHILD * memory.childCount;
    this.#queue.addAfter(`${metadata.namespace}/${owner.name}`, burstMs);
    return memory;
  }

  #forget(uid: string): void {
    this.#memories.get(uid)?.session?.release();
    this.#memories.delete(uid);
    this.#onGone(uid);
  }
}
