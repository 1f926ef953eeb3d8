import type { KubeObject } from '@coxswain/sdk';
import { hasReached } from './resource-version.ts';

/** A write or a delete of ours that the watch has yet to show. */
export interface WriteRecord<T> {
  readonly key: string;
  readonly object: T;
  readonly writer?: string;
  /** On the monotonic clock. */
  readonly recordedAt: number;
}

const versionOf = (record: WriteRecord<KubeObject>): string => record.object.metadata.resourceVersion;

/** Records in order of version, so that moving past some costs nothing for the others. */
export class RecordQueue<T extends KubeObject> {
  #records: WriteRecord<T>[] = [];

  get all(): readonly WriteRecord<T>[] {
    return this.#records;
  }

  add(record: WriteRecord<T>): void {
    // Replies arrive nearly in order, so the search from the end is short.
    const before = this.#records.findLastIndex((other) => !hasReached(versionOf(other), versionOf(record)));
    this.#records.splice(before + 1, 0, record);
  }

  /** Removes and gives the records that a watch at this version has reached. */
  takeReached(version: string): WriteRecord<T>[] {
    const firstAhead = this.#records.findIndex((record) => !hasReached(version, versionOf(record)));
    return this.#records.splice(0, firstAhead < 0 ? this.#records.length : firstAhead);
  }

  takeWhere(isOver: (record: WriteRecord<T>) => boolean): WriteRecord<T>[] {
    const taken = this.#records.filter(isOver);
    this.#records = this.#records.filter((record) => !isOver(record));
    return taken;
  }
}
