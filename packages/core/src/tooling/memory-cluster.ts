import { hash, randomUUID } from 'node:crypto';
import {
  clone,
  equalJson,
  getKey,
  getPath,
  isJsonObject,
  setKey,
  timestamp,
  type Announcement,
  type KubeObject,
  type Lookup,
  type OperatorAddress,
  type ProbeResult,
  type Reader,
  type Workload,
} from '@coxswain/sdk';
import { applyPatch } from 'rfc6902';
import type { ManagedFieldsEntry, Snapshot } from '../plan/input.ts';
import type { Write } from '../plan/writes.ts';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import { visibleThrough } from '../plugin/lookups.ts';
import { OwnedChildren } from '../plugin/owned-children.ts';
import { withSpec } from '../plugin/workload.ts';
import { Superseded, type Calls, type Cluster, type WriteResult } from '../reconcile/cluster.ts';
import type { Objects, ObjectStore } from './object-store.ts';

export interface MemoryWorld<Store extends Objects = ObjectStore> {
  readonly store: Store;
  readonly operator: OperatorAddress;
  /** By the probe's name, and then by key. */
  readonly probes?: Readonly<Record<string, Record<string, ProbeResult>>> | undefined;
  now(): Date;
}

export function readerOf(store: Objects, onLookup?: (lookup: Lookup) => void): Reader {
  return {
    get<T extends KubeObject>(lookup: Lookup<T>, name: string) {
      onLookup?.(lookup);
      const object = store.get(lookup.kind, name);
      return (object && visibleThrough(lookup, object)) as T | undefined;
    },
    list<T extends KubeObject>(lookup: Lookup<T>, key: string) {
      onLookup?.(lookup);
      return store.group(lookup, key) as readonly T[];
    },
  };
}

/** Its random bytes are fixed, so they are no secret. */
export function snapshotOf(
  { owns }: ActivePlugin,
  workload: Workload,
  world: MemoryWorld<Objects>,
  reader: Reader,
): Snapshot {
  const { store, operator } = world;
  return {
    now: world.now(),
    operator,
    reader,
    controlled: new OwnedChildren(owns, (kind) => store.controlledBy(workload, kind)),
    occupant: (kind, name) => store.get(kind, name),
    randomBytes: (length) =>
      hash('shake256', `${workload.metadata.uid}`, { outputEncoding: 'buffer', outputLength: length }),
    probeResult: (name, key) => getKey(getKey(world.probes, name), key) ?? {},
    managedFields: () => (getPath(workload, ['metadata', 'managedFields']) ?? []) as ManagedFieldsEntry[],
    nameHeldForMs: () => 0,
    isRecordLost: () => false,
    tryList: (lookup, key) => reader.list(lookup, key),
  };
}

/** A cluster in memory, for one reconcile. Every write succeeds at once, and no other controller answers it. */
export class MemoryCluster implements Cluster {
  /** Nothing outside is ever called. */
  readonly calls: Calls = { states: () => [], want: () => undefined, noteStored: () => undefined };
  readonly announcements: Announcement[] = [];
  protected readonly active: ActivePlugin;
  protected readonly world: MemoryWorld;
  readonly #found: Workload;

  constructor(active: ActivePlugin, workload: Workload, world: MemoryWorld) {
    this.active = active;
    this.world = world;
    this.#found = workload;
  }

  now(): Date {
    return this.world.now();
  }

  workload(): Workload {
    const { name, uid, generation } = this.#found.metadata;
    const stored = this.world.store.get(this.active.plugin.resource, name) as Workload | undefined;
    if (stored?.metadata.uid !== uid || stored.metadata.generation !== generation) throw new Superseded();
    return withSpec(stored);
  }

  confirmSpec(): Promise<boolean> {
    return Promise.resolve(true);
  }

  findChildren(): Promise<void> {
    return Promise.resolve();
  }

  read<Value>(compute: (snapshot: Snapshot) => Value): Promise<Value> {
    return this.run(() => compute(this.snapshot()));
  }

  run<Value>(compute: () => Value): Promise<Value> {
    return new Promise((resolve) => resolve(compute()));
  }

  async write(write: Write): Promise<WriteResult> {
    const { store } = this.world;
    if (write.action === 'delete' || write.action === 'evict') {
      store.remove(write.kind, write.name);
      return { outcome: 'written', isChanged: true };
    }
    let object: KubeObject;
    if (write.action === 'create') {
      try {
        const manifest = await this.run(write.manifest);
        const assigned = { uid: randomUUID(), generation: 1, creationTimestamp: timestamp(this.now()) };
        object = { ...manifest, metadata: { ...manifest.metadata, ...assigned } } as KubeObject;
        if (write.isDryRun) return { outcome: 'written', isChanged: false, object };
      } catch (error) {
        return { outcome: 'not-rendered', error };
      }
    } else {
      // A look-up shows only a part of its object.
      object = clone(store.get(write.kind, write.name) ?? write.object);
      if ('patch' in write) mergeInto(object, write.patch(this.now()));
      else applyPatch(object, clone([...(write.statusChanges ?? []), ...write.changes]));
      const isEdited = !equalJson(getPath(object, ['spec']), getPath(write.object, ['spec']));
      if (isEdited) object.metadata.generation = (object.metadata.generation ?? 0) + 1;
    }
    store.put(write.kind, object);
    return { outcome: 'written', isChanged: true, object };
  }

  announce(announcements: readonly Announcement[]): void {
    this.announcements.push(...announcements);
  }

  unfinishedOwnerSince(): Date | undefined {
    return undefined;
  }

  protected snapshot(): Snapshot {
    return snapshotOf(this.active, this.#found, this.world, readerOf(this.world.store));
  }
}

/** Our merge patches only ever add. */
function mergeInto(target: object, patch: object): void {
  const fields = target as Record<string, unknown>;
  for (const [key, value] of Object.entries(patch)) {
    const present = getKey(fields, key);
    if (isJsonObject(value) && isJsonObject(present)) mergeInto(present, value);
    else setKey<unknown>(fields, key, value);
  }
}
