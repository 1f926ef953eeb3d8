import { randomBytes } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import {
  controllerUidOf,
  getPath,
  type Announcement,
  type ChildKind,
  type KubeObject,
  type Workload,
} from '@coxswain/sdk';
import { WIDTH } from '../base/in-parallel.ts';
import type { ManagedFieldsEntry, Snapshot } from '../plan/input.ts';
import type { Write } from '../plan/writes.ts';
import { OwnedChildren } from '../plugin/owned-children.ts';
import { isFinished } from '../plugin/status.ts';
import { withSpec } from '../plugin/workload.ts';
import {
  Superseded,
  type Attempts,
  type Calls,
  type Cluster,
  type WriteResult,
} from '../reconcile/cluster.ts';
import { merge, type Result } from '../reconcile/result.ts';
import { BORROWED_POLL_MS } from '../reconcile/timings.ts';
import type { ControllerState } from './controller-state.ts';
import { LiveWriter, type WriterScope } from './live-writer.ts';
import type { CallScope } from './outside-calls.ts';
import { isSameSpec } from './spec-changes.ts';

/** Looking at this many takes a millisecond or two. */
const MANY_CHILDREN = 500;

export interface ReconcileScope extends WriterScope, CallScope {
  /** When this controller began to work. */
  readonly startedAt: Date;
}

/** The real cluster: reads come from caches that show our own writes, and writes go to the API server. */
export class LiveCluster implements Cluster {
  readonly calls: Calls;
  readonly attempts: Attempts;
  readonly width = (): number => this.#state.pace.width;
  readonly #state: ControllerState;
  readonly #scope: ReconcileScope;
  readonly #uid: string;
  readonly #writer: LiveWriter;
  #childrenFound = 0;
  #borrowsUnwatched = false;
  #childCount = 0;
  #hadFailedRead = false;
  #lastControlled: OwnedChildren | undefined;

  constructor(state: ControllerState, scope: ReconcileScope) {
    this.#state = state;
    this.#scope = scope;
    this.#uid = scope.workload.metadata.uid;
    this.#writer = new LiveWriter(state, scope);
    this.calls = state.calls.of(scope);
    this.attempts = state.attempts.of(state.active, scope.workload);
  }

  get childCount(): number {
    return this.#childCount;
  }

  /** Whether a request failed for a reason that no workload's owner can change. */
  get hadOwnFailure(): boolean {
    return this.#hadFailedRead || this.#writer.hadOwnFailure;
  }

  now(): Date {
    return this.#state.clock.date();
  }

  workload(): Workload {
    const { namespace, name } = this.#scope.workload.metadata;
    const cached = this.#state.workloads.get(namespace, name);
    if (!cached || !isSameSpec(this.#scope.workload, cached)) throw new Superseded();
    return withSpec(cached);
  }

  async confirmSpec(): Promise<boolean> {
    return isSameSpec(this.#scope.workload, await this.#noting(this.#readMetadata()));
  }

  async findChildren(): Promise<void> {
    const { sweeps, unwatched } = this.#state;
    const { workload, signal } = this.#scope;
    for (const child of await this.#noting(sweeps.take(workload))) unwatched.suspect(this.#uid, child);
    await this.#noting(unwatched.refresh(workload, signal));
  }

  read<Value>(compute: (snapshot: Snapshot) => Value): Promise<Value> {
    return this.run(() => {
      for (;;) {
        const foundBefore = this.#childrenFound;
        const value = compute(this.#snapshot());
        if (this.#childrenFound === foundBefore) return value;
      }
    });
  }

  run<Value>(compute: () => Value): Promise<Value> {
    return this.#scope.session.run(compute);
  }

  async write(write: Write, { isCancellable = false } = {}): Promise<WriteResult> {
    const { clock, pace } = this.#state;
    const sentAt = clock.now();
    const result = await this.#writer.write(write, isCancellable);
    if (isCancellable && result.outcome === 'written') pace.noteWrite(clock.now() - sentAt);
    return result;
  }

  async giveWay(): Promise<void> {
    if (this.#childCount >= MANY_CHILDREN) await setImmediate();
  }

  announce(announcements: readonly Announcement[], options?: { isOutcome: boolean }): void {
    this.#state.reporter.announce(
      this.#scope.workload,
      announcements,
      options?.isOutcome ? 'outcome' : undefined,
    );
  }

  unfinishedOwnerSince(): Date | undefined {
    const { peers, informers } = this.#state;
    const { metadata } = this.#scope.workload;
    const reference = metadata.ownerReferences?.find(({ controller }) => controller);
    const plugin = peers.find(({ resource }) => resource.kind === reference?.kind);
    if (!reference || !plugin) return undefined;
    const owner = informers.for(plugin.resource, {}).get(metadata.namespace, reference.name);
    return owner?.metadata.uid === reference.uid && !isFinished(plugin, owner)
      ? this.#scope.startedAt
      : undefined;
  }

  /** Ends the reconcile, and gives the polls and warnings that objects outside the watches call for. */
  close({ foreign = [] }: Result): Result {
    const { unwatched, stripped } = this.#state;
    this.#writer.close();
    if (foreign.length > 0) unwatched.ignore(this.#uid, foreign);
    const currentUids = (): Set<string> => {
      const uids = new Set<string>();
      this.#controlled().forEach((_kind, { metadata }) => uids.add(metadata.uid));
      return uids;
    };
    return merge(
      {
        effects: stripped.warningsFor(this.#uid, currentUids),
        requeueAfterMs: unwatched.pollAfterMs(this.#uid),
      },
      { requeueAfterMs: this.#borrowsUnwatched ? BORROWED_POLL_MS : undefined },
    );
  }

  async #noting<Value>(read: Value | Promise<Value>): Promise<Value> {
    try {
      return await read;
    } catch (error) {
      this.#hadFailedRead = true;
      throw error;
    }
  }

  #snapshot(): Snapshot {
    const { operator, specChanges, tombstones, stripped, calls, pace } = this.#state;
    const { workload, session } = this.#scope;
    const controlled = this.#controlled();
    this.#childCount = controlled.count;
    return {
      now: this.now(),
      operator: operator(),
      reader: session.reader,
      controlled,
      resumedAtGeneration: specChanges.resumedAtGeneration(workload),
      isAdmitting: pace.width < WIDTH,
      randomBytes,
      probeResult: (name, key) => calls.probeResult(this.#uid, name, key),
      occupant: (kind, name, isExpected) => this.#occupant(kind, name, isExpected),
      managedFields: () => this.#managedFields(),
      nameHeldForMs: (kind, name) => tombstones.nameHeldForMs(kind, workload.metadata.namespace, name),
      isRecordLost: (child) => stripped.isRecordLost(this.#uid, child),
      tryList: (lookup, key) => session.tryList(lookup, key),
    };
  }

  /** Under one name, a child that was just read comes before the cache, and that before a tombstone. */
  #controlled(): OwnedChildren {
    const { active, caches, unwatched, tombstones, stripped } = this.#state;
    const { workload } = this.#scope;
    const [read, departed] = [unwatched.of(this.#uid), tombstones.finishedOf(this.#uid)];
    const controlled = new OwnedChildren(active.owns, (kind) => {
      let children = caches.controlledBy(workload, kind);
      if (read.length + departed.length > 0) {
        const ofKind = (list: typeof departed): KubeObject[] =>
          list.flatMap((child) => (child.kind === kind ? child.object : []));
        const isGone = ({ metadata }: KubeObject): boolean =>
          !caches.of(kind)?.informer.get(metadata.namespace, metadata.name);
        const all = [...ofKind(departed).filter(isGone), ...children, ...ofKind(read)];
        children = [...new Map(all.map((object) => [object.metadata.name, object])).values()];
      }
      return stripped.restore(this.#uid, children);
    });
    // What was worked out from the same children need not be again.
    if (!this.#lastControlled?.isSameAs(controlled)) this.#lastControlled = controlled;
    return this.#lastControlled;
  }

  #occupant(kind: ChildKind, name: string, isExpected: boolean): KubeObject | undefined {
    const { active, caches, unwatched } = this.#state;
    const { workload, session } = this.#scope;
    const cache = caches.of(kind);
    if (!cache) return undefined;
    if (cache.informer.get(workload.metadata.namespace, name)) return session.reader.get(cache.cached, name);
    // Reading first keeps a name that is taken for good from costing a refused create in every reconcile.
    if (!isExpected && !unwatched.isContested(this.#uid, { kind, name })) return undefined;
    const found = session.reader.get(cache.live, name);
    if (found && controllerUidOf(found) !== this.#uid) {
      this.#borrowsUnwatched ||= isExpected && !isFinished(active.plugin, workload);
    } else if (found && !this.#controlled().named(kind, name)) {
      // It is a child after all, so whatever was worked out without it is worked out again.
      unwatched.take(this.#uid, cache.kind, found);
      if (this.#controlled().named(kind, name)) this.#childrenFound++;
    }
    return found;
  }

  #managedFields(): readonly ManagedFieldsEntry[] {
    const { workload, session } = this.#scope;
    const kind = this.#state.active.plugin.resource;
    const stored = session.fetch({ kind }, 'managedFields', () => this.#readMetadata(true));
    // This is also thrown before the fetch, and the session then calls again.
    if (!isSameSpec(workload, stored)) throw new Superseded();
    return (getPath(stored, ['metadata', 'managedFields']) ?? []) as ManagedFieldsEntry[];
  }

  #readMetadata(withManagedFields = false): Promise<Workload | undefined> {
    const { workload, signal } = this.#scope;
    const options = { metadataOnly: true, withManagedFields, signal };
    return this.#state.client.get(this.#state.active.plugin.resource, workload.metadata, options);
  }
}
