import type { KubeObject } from '@coxswain/sdk';
import { type IndexedStore, storeKey } from './indexed-store.ts';
import { hasReached } from './resource-version.ts';
import type { Change } from './types.ts';
import { RecordQueue, type WriteRecord } from './write-records.ts';

export const keyOf = ({ metadata }: KubeObject): string => storeKey(metadata.namespace, metadata.name);

/** A complete list. */
export interface Snapshot<T> {
  readonly objects: Map<string, T>;
  readonly version: string;
  /** When it was asked for, on the clock of the records. It shows every write recorded before. */
  readonly requestedAt: number;
}

/**
 * What one watch has shown, and our own writes that it has yet to show. Readers see the two combined, in
 * `view`. Each method updates the view in one step and then gives the changes to announce.
 */
export class Cache<T extends KubeObject> {
  readonly #view: IndexedStore<T>;
  #watched = new Map<string, T>();
  #version?: string;
  readonly #writes = new RecordQueue<T>();
  /** By key. */
  readonly #newestWrites = new Map<string, WriteRecord<T>>();
  /** By uid. */
  readonly #deletes = new Map<string, WriteRecord<T>>();

  constructor(view: IndexedStore<T>) {
    this.#view = view;
  }

  /** Where a watch resumes. `undefined` until the first list. */
  get version(): string | undefined {
    return this.#version;
  }

  get watched(): ReadonlyMap<string, T> {
    return this.#watched;
  }

  hasRecordOlderThan(time: number): boolean {
    return [...this.#writes.all, ...this.#deletes.values()].some((record) => record.recordedAt < time);
  }

  recordWrite(record: WriteRecord<T>): void {
    const version = record.object.metadata.resourceVersion;
    const shown = this.#newestWrites.get(record.key)?.object ?? this.#watched.get(record.key);
    if (hasReached(this.#version, version) || hasReached(shown?.metadata.resourceVersion, version)) return;
    this.#writes.add(record);
    this.#newestWrites.set(record.key, record);
    this.#show(record.key);
  }

  recordDelete(record: WriteRecord<T>): void {
    if (this.#agreesWithDelete(record)) return;
    this.#deletes.set(record.object.metadata.uid, record);
    this.#show(record.key);
  }

  /** Takes in one event of the watch. */
  apply(object: T, isGone: boolean): Change<T>[] {
    const key = keyOf(object);
    const { uid, resourceVersion } = object.metadata;
    const previous = this.#watched.get(key);
    if (isGone) this.#watched.delete(key);
    else this.#watched.set(key, object);
    this.#version = resourceVersion;

    const reached = this.#writes.takeReached(resourceVersion);
    const isEcho = (record?: WriteRecord<T>): boolean =>
      record?.key === key && record.object.metadata.resourceVersion === resourceVersion;
    // Versions that have no order can wait in the queue behind others.
    if (isEcho(this.#newestWrites.get(key)) && !reached.some(isEcho)) {
      reached.push(...this.#writes.takeWhere((record) => record.key === key));
    }
    // Our write may be what removed the object, or hid it from the selector: its writer has not seen that.
    const writer = (isGone ? this.#deletes.get(uid) : reached.find(isEcho))?.writer;
    if (isGone) this.#deletes.delete(uid);

    const changes: Change<T>[] = isGone
      ? [{ type: 'deleted', object, previous, initial: false }]
      : difference(previous, object, false);
    const last = changes.at(-1);
    if (last && writer !== undefined) changes[changes.length - 1] = { ...last, writer };
    this.#endWrites(reached, changes);
    this.#show(key);
    return changes;
  }

  /** Takes in a bookmark. */
  advance(version: string): Change<T>[] {
    this.#version = version;
    const changes: Change<T>[] = [];
    this.#endWrites(this.#writes.takeReached(version), changes);
    this.#endDeletes((record) => this.#agreesWithDelete(record), changes);
    return changes;
  }

  replace({ objects, version, requestedAt }: Snapshot<T>): Change<T>[] {
    const initial = this.#version === undefined;
    const before = this.#watched;
    this.#watched = objects;
    this.#version = version;

    const changes: Change<T>[] = [];
    for (const [key, object] of before) {
      if (objects.has(key)) continue;
      changes.push({ type: 'deleted', object, previous: object, initial });
      this.#show(key);
    }
    for (const [key, object] of objects) {
      changes.push(...difference(before.get(key), object, initial));
      this.#show(key);
    }
    const isListed = (record: WriteRecord<T>): boolean => record.recordedAt < requestedAt;
    this.#endWrites([...this.#writes.takeReached(version), ...this.#writes.takeWhere(isListed)], changes);
    this.#endDeletes((record) => isListed(record) || this.#agreesWithDelete(record), changes);
    return changes;
  }

  /** An object that readers saw and the watch never showed is announced as deleted, or nobody would know. */
  #endWrites(records: readonly WriteRecord<T>[], changes: Change<T>[]): void {
    let announced: Set<string> | undefined;
    for (const record of records) {
      const { key, object } = record;
      if (this.#newestWrites.get(key) !== record) continue;
      this.#newestWrites.delete(key);
      this.#show(key);
      if (this.#watched.get(key)?.metadata.uid === object.metadata.uid) continue;
      announced ??= new Set(changes.map((change) => change.object.metadata.uid));
      if (!announced.has(object.metadata.uid)) changes.push({ type: 'deleted', object, initial: false });
    }
  }

  /** An object that turns out to have outlived its delete is shown and announced again. */
  #endDeletes(isOver: (record: WriteRecord<T>) => boolean, changes: Change<T>[]): void {
    for (const [uid, record] of this.#deletes) {
      if (!isOver(record)) continue;
      this.#deletes.delete(uid);
      this.#show(record.key);
      const object = this.#watched.get(record.key);
      if (object?.metadata.uid === uid)
        changes.push({ type: 'updated', object, previous: object, initial: false });
    }
  }

  /** Absence proves nothing until the watch has reached a version at which the object existed. */
  #agreesWithDelete({ key, object: { metadata } }: WriteRecord<T>): boolean {
    return (
      this.#watched.get(key)?.metadata.uid !== metadata.uid &&
      this.#newestWrites.get(key)?.object.metadata.uid !== metadata.uid &&
      hasReached(this.#version, metadata.resourceVersion)
    );
  }

  #show(key: string): void {
    const object = this.#newestWrites.get(key)?.object ?? this.#watched.get(key);
    this.#view.set(key, object && this.#deletes.has(object.metadata.uid) ? undefined : object);
  }
}

function difference<T extends KubeObject>(previous: T | undefined, object: T, initial: boolean): Change<T>[] {
  if (!previous) return [{ type: 'added', object, initial }];
  if (previous.metadata.uid !== object.metadata.uid) {
    return [
      { type: 'deleted', object: previous, previous, initial },
      { type: 'added', object, initial },
    ];
  }
  const isSame = previous.metadata.resourceVersion === object.metadata.resourceVersion;
  return isSame ? [] : [{ type: 'updated', object, previous, initial }];
}
