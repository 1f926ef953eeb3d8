import type { ApiKind } from './api-kind.ts';
import type { KubeObject } from './wire.ts';

/**
 * Objects that a plugin reads and does not own. Namespaced ones are only ever read in the workload's
 * namespace. The watch starts on first use, and a change requeues the workloads that read the object.
 */
export interface Lookup<T extends KubeObject = KubeObject> {
  readonly kind: ApiKind<T>;
  /** Limits the watch to objects with these labels. */
  readonly labelSelector?: string;
  /** The key under which `Reader.list` finds an object, such as a label's value. */
  groupBy?(object: T): string | undefined;
  /**
   * Keeps the fields that the plugin reads. That saves memory, and a change to any other field requeues
   * nothing. Name, namespace, uid, version, owners and deletion time are always kept.
   */
  trim?(object: T): object;
  /** Read from the API server on each use and never watched, so it requeues nothing and cannot be listed. */
  readonly uncached?: boolean;
  /** Reads as empty while the kind's CRD is not installed. */
  readonly optional?: boolean;
}

/** Declares objects that a plugin reads and does not own. List the result in the plugin's `reads`. */
export function defineLookup<T extends KubeObject>(lookup: Lookup<T>): Lookup<T> {
  return lookup;
}

/**
 * Reads declared look-ups. It never blocks: when something is not at hand, the core fetches it and calls
 * the plugin's function again, discarding the first result.
 */
export interface Reader {
  get<T extends KubeObject>(lookup: Lookup<T>, name: string): T | undefined;
  /** The objects whose `groupBy` gives `key`. */
  list<T extends KubeObject>(lookup: Lookup<T>, key: string): readonly T[];
}
