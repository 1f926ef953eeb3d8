import { ApiError, isAlreadyExists, isConflict, isNotFound, type Informer } from '@coxswain/kube';
import { onAbort } from '@coxswain/kube/internal';
import {
  qualifiedPluralOf,
  type ApiKind,
  type KubeObject,
  type Manifest,
  type Workload,
} from '@coxswain/sdk';
import { messageOf } from '../base/errors.ts';
import { guardedBy, type PatchOperation } from '../plan/guarded-patch.ts';
import type { CreateWrite, DeleteWrite, Write } from '../plan/writes.ts';
import { queueingOf } from '../queue/queueing.ts';
import { Superseded, type WriteResult } from '../reconcile/cluster.ts';
import { IN_FLIGHT_GRACE_MS } from '../reconcile/timings.ts';
import { isAboutContent } from './blame.ts';
import type { ChildCache } from './child-caches.ts';
import type { ControllerState } from './controller-state.ts';
import type { LookupSession } from './lookup-session.ts';
import { isSameSpec } from './spec-changes.ts';
import { isNamespaceEnding } from './namespace-ending.ts';

export interface WriterScope {
  /** As the reconcile found it. */
  readonly workload: Workload;
  readonly session: LookupSession;
  readonly signal: AbortSignal;
  /** The uids of pods that were evicted and may still show in a look-up. */
  readonly evicted: ReadonlySet<string>;
}

interface Sending {
  signal: AbortSignal;
  cancelUnsent?: AbortSignal;
  bulk?: boolean;
  onWarning?: (text: string) => void;
}

const UNKNOWN_FIELD = /^unknown field "(.*)"$/;

class RenderFailure extends Error {}

/** Sends the writes of one reconcile, and puts each reply where the next read will find it. */
export class LiveWriter {
  readonly #state: ControllerState;
  readonly #scope: WriterScope;
  #cancellable: Sending | undefined;
  readonly #evictionsBefore: number;
  readonly #cleanups: (() => void)[] = [];
  #hadOwnFailure = false;

  constructor(state: ControllerState, scope: WriterScope) {
    this.#state = state;
    this.#scope = scope;
    this.#evictionsBefore = state.specChanges.evictionsOf(scope.workload.metadata.uid);
  }

  /** Whether a write failed for a reason other than what it held. */
  get hadOwnFailure(): boolean {
    return this.#hadOwnFailure;
  }

  async write(write: Write, isCancellable: boolean): Promise<WriteResult> {
    try {
      const { signal } = this.#scope;
      const options = isCancellable ? (this.#cancellable ??= this.#untilSpecChanges()) : { signal };
      const dropped = new Set<string>();
      const onWarning = (text: string): void => {
        const field = UNKNOWN_FIELD.exec(text)?.[1];
        if (field && this.#childCacheFor(write)) dropped.add(field);
      };
      const result = await this.#send(write, { ...options, onWarning });
      return result.outcome === 'written' && dropped.size > 0 ? { ...result, dropped: [...dropped] } : result;
    } catch (error) {
      return this.#resultOf(write, error);
    }
  }

  close(): void {
    for (const cleanup of this.#cleanups) cleanup();
  }

  /** A write that is on the wire gets a moment to finish, so that its result is known. A hanging one does not hold up a stop. */
  #untilSpecChanges(): Sending {
    const { workloads, specChanges, clock } = this.#state;
    const { workload, signal } = this.#scope;
    const { namespace, name, uid } = workload.metadata;
    const [unsent, inFlight] = [new AbortController(), new AbortController()];
    const check = (): void => {
      const isEvicted = specChanges.evictionsOf(uid) !== this.#evictionsBefore;
      if (unsent.signal.aborted || (!isEvicted && isSameSpec(workload, workloads.get(namespace, name))))
        return;
      unsent.abort(new Superseded());
      this.#cleanups.push(clock.after(IN_FLIGHT_GRACE_MS, () => inFlight.abort(new Superseded())));
    };
    this.#cleanups.push(
      specChanges.listen(uid, check),
      onAbort(signal, (reason) => inFlight.abort(reason)),
    );
    check();
    return { signal: inFlight.signal, cancelUnsent: unsent.signal, bulk: true };
  }

  async #send(write: Write, options: Sending): Promise<WriteResult> {
    const { client, clock, stripped } = this.#state;
    if (write.action === 'create') return this.#create(write, options);
    if (write.action === 'delete') return this.#delete(write, options);
    const { kind } = write;
    let { object } = write;
    const ref = { namespace: this.#scope.workload.metadata.namespace, name: write.name };
    if (write.action === 'evict') {
      const { uid } = object.metadata;
      if (this.#scope.evicted.has(uid)) return { outcome: 'written', isChanged: false };
      // A Job's controller holds on to a deleted pod that has not ended.
      const phase = write.isForced ? 'Failed' : undefined;
      const body = { metadata: { uid }, status: { phase, conditions: [write.condition] } };
      await client.patch(kind, ref, { type: 'strategic', body }, { ...options, subresource: 'status' });
      await client.delete(
        kind,
        { ...ref, uid },
        { ...options, propagation: 'Background', gracePeriodSeconds: write.isForced ? 0 : undefined },
      );
      return { outcome: 'written', isChanged: true };
    }
    if ('patch' in write) {
      const body = write.patch(clock.date());
      const { subresource } = write;
      const reply = await client.patch(kind, ref, { type: 'merge', body }, { ...options, subresource });
      // A Scale is not the child, so only the watch can show that write.
      return subresource ? { outcome: 'written', isChanged: true } : this.#keep(write, body, reply);
    }
    const patch = async (changes: readonly PatchOperation[], subresource?: string): Promise<WriteResult> => {
      const body = guardedBy(object, changes);
      object = await client.patch(kind, ref, { type: 'json', body }, { ...options, subresource });
      return this.#keep(write, body, object);
    };
    const { statusChanges = [], changes } = write;
    const first = statusChanges.length > 0 ? await patch(statusChanges, 'status') : undefined;
    return first && changes.length === 0
      ? first
      : patch([...stripped.changesToRestore(write.object), ...changes]);
  }

  async #create(write: CreateWrite, options: Sending): Promise<WriteResult> {
    const { workload, session } = this.#scope;
    let sent: Pick<Manifest, 'metadata'> | undefined;
    const render = async (): Promise<Manifest> => {
      const manifest = await session.run(write.manifest).catch((cause: unknown) => {
        throw new RenderFailure('', { cause });
      });
      sent = { metadata: manifest.metadata };
      return manifest;
    };
    const created = await this.#state.client.createLazily(write.kind, workload.metadata.namespace, render, {
      ...options,
      dryRun: write.isDryRun,
    });
    return write.isDryRun
      ? { outcome: 'written', isChanged: false, object: created }
      : this.#keep(write, sent, created);
  }

  async #delete(write: DeleteWrite, options: Sending): Promise<WriteResult> {
    const { active, client, unwatched } = this.#state;
    const { kind, name, object, propagation } = write;
    const { namespace, uid } = this.#scope.workload.metadata;
    const ref = { namespace, name, uid: object.metadata.uid };
    const resourceVersion = write.onlyAsSeen ? object.metadata.resourceVersion : undefined;
    const lingering = await client.delete(kind, ref, { ...options, propagation, resourceVersion });
    const cache = this.#childCacheFor(write);
    if (cache) this.#scope.session.invalidate(cache.live, name);
    if (lingering) {
      this.#keep(write, undefined, lingering);
    } else if (cache) {
      cache.informer.recordDelete(object, active.plugin.name);
      unwatched.remove(uid, { kind: cache.kind, name });
    } else if (kind === queueingOf(active.plugin).keeper?.lookup.kind) {
      this.#otherCacheOf(kind).recordDelete(object, active.plugin.name);
    }
    return { outcome: 'written', isChanged: true };
  }

  #keep(write: Write, sent: unknown, reply: KubeObject): WriteResult {
    const { active, unwatched, stripped } = this.#state;
    const { uid } = this.#scope.workload.metadata;
    // Our name keeps the echo of a write from waking its workload. A child that was unwatched may have changed unseen.
    const writer = write.action === 'label' ? undefined : active.plugin.name;
    let isChanged =
      write.action === 'create' || reply.metadata.resourceVersion !== write.object.metadata.resourceVersion;
    const cache = this.#childCacheFor(write);
    if (cache) {
      unwatched.take(uid, cache.kind, reply, writer);
      isChanged = stripped.note(uid, sent, reply) || isChanged;
    } else {
      this.#otherCacheOf(write.kind).recordWrite(reply, writer);
    }
    return { outcome: 'written', isChanged, object: reply };
  }

  /** A plugin may own its own kind, so the uid tells the workload from a child. */
  #childCacheFor(write: Write): ChildCache | undefined {
    const isWorkload =
      write.action !== 'create' && write.object.metadata.uid === this.#scope.workload.metadata.uid;
    return isWorkload ? undefined : this.#state.caches.of(write.kind);
  }

  #otherCacheOf(kind: ApiKind): Informer<KubeObject> {
    const { active, lookups, workloads } = this.#state;
    const lookup = queueingOf(active.plugin).reads.find((each) => each.kind === kind);
    return lookup ? lookups.cacheOf(lookup) : workloads;
  }

  #resultOf(write: Write, error: unknown): WriteResult {
    if (error instanceof Superseded) return { outcome: 'cancelled' };
    if (error instanceof RenderFailure) return { outcome: 'not-rendered', error: error.cause };
    const cache = this.#childCacheFor(write);
    const isChildCreate = cache !== undefined && !(write.action === 'create' && write.isDryRun);
    if (!isChildCreate && isAlreadyExists(error)) return { outcome: 'conflict' };
    if (cache && isAlreadyExists(error)) {
      this.#state.unwatched.contest(this.#scope.workload.metadata.uid, {
        kind: cache.kind,
        name: write.name,
      });
      return { outcome: 'already-exists' };
    }
    // In a namespace that is being deleted the children go first, and the workload's own deletion is about to arrive.
    const isGone =
      write.action === 'create' ? isNamespaceEnding(error) : isConflict(error) || isNotFound(error);
    if (isGone) return { outcome: 'conflict' };
    this.#hadOwnFailure ||= !isAboutContent(error);
    const code = error instanceof ApiError ? error.code : undefined;
    return {
      outcome: 'refused',
      message: causeOf(error, write.kind),
      code,
      invalidFields: invalidFieldsOf(error),
    };
  }
}

/** A policy refuses with 422 too, but names no field, and may be lifted. */
function invalidFieldsOf(error: unknown): string[] | undefined {
  if (!(error instanceof ApiError) || error.code !== 422) return undefined;
  const fields = error.causes.flatMap(({ field }) => field || []);
  return fields.length > 0 ? fields : undefined;
}

/** A create finds nothing when its kind is unknown, and the API server's words for that help nobody. */
function causeOf(error: unknown, kind: ApiKind): string {
  const isKindUnknown = isNotFound(error) && !messageOf(error).startsWith('namespaces "');
  return isKindUnknown ? `the CRD ${qualifiedPluralOf(kind)} is not installed` : messageOf(error);
}
