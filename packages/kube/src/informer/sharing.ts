import { controllerUidOf, getKey, type KubeObject } from '@coxswain/sdk';
import { keyOf } from './cache.ts';
import { deepFreeze } from './freeze.ts';

/** An object, and its `metadata`, `spec` and `status`, keep an identity of their own, which a reader may use as a key. */
const SHALLOWEST_SHARED = 2;
/** The call stack has room for this, and nothing that repeats between objects is so deep. */
const DEEPEST_SHARED = 48;
const MAX_OWNERS = 1024;

type Container = Record<string, unknown>;

/**
 * Siblings differ in little, and so do the versions of one object. Frozen parts can be shared, so a cache holds a
 * pod template once and not once for each child.
 */
export class Sharing<T extends KubeObject> {
  readonly #cached: (key: string) => T | undefined;
  /** By owner, the key of the child that came last. */
  readonly #lastChildren = new Map<string, string>();
  /** A list is cached only once it is complete. It is sorted by name, so siblings follow each other. */
  #last: T | undefined;

  constructor(cached: (key: string) => T | undefined) {
    this.#cached = cached;
  }

  /** Freezes the object, after putting in the equal parts of one that it resembles. The work is linear in its size. */
  freeze(object: T): T {
    const [key, owner] = [keyOf(object), ownerOf(object)];
    shared(object, this.#cached(key) ?? this.#siblingOf(owner), 0);
    if (owner === undefined) return object;
    if (this.#lastChildren.size >= MAX_OWNERS) this.#lastChildren.clear();
    this.#lastChildren.set(owner, key);
    return (this.#last = object);
  }

  /** Strangers share nothing, since a reader may keep what it knows of one workload under a part of it. */
  #siblingOf(owner: string | undefined): T | undefined {
    if (owner === undefined) return undefined;
    if (this.#last && ownerOf(this.#last) === owner) return this.#last;
    return this.#cached(this.#lastChildren.get(owner) ?? '');
  }
}

function ownerOf(object: KubeObject): string | undefined {
  const uid = controllerUidOf(object);
  return uid && `${object.metadata.namespace}/${uid}`;
}

function shared(value: unknown, model: unknown, depth: number): unknown {
  // Equal strings may be two copies, so this frees one.
  if (value === model) return model;
  if (typeof value !== 'object' || value === null) return value;
  if (depth > DEEPEST_SHARED || !areAlike(value, model) || !Object.isExtensible(value))
    return deepFreeze(value);
  const isEqual = Array.isArray(value)
    ? shareItems(value, model as unknown[], depth + 1)
    : shareFields(value as Container, model as Container, depth + 1);
  return isEqual && depth >= SHALLOWEST_SHARED ? model : Object.freeze(value);
}

function areAlike(value: object, model: unknown): boolean {
  if (typeof model !== 'object' || model === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  const isJson = prototype === Object.prototype || prototype === Array.prototype;
  return isJson && prototype === Object.getPrototypeOf(model);
}

function shareItems(list: unknown[], model: readonly unknown[], depth: number): boolean {
  let isEqual = list.length === model.length;
  for (let index = 0; index < list.length; index++) {
    list[index] = shared(list[index], model[index], depth);
    isEqual &&= list[index] === model[index];
  }
  return isEqual;
}

/** The order of the keys counts, since a reader can see it. */
function shareFields(map: Container, model: Container, depth: number): boolean {
  const [keys, modelKeys] = [Object.keys(map), Object.keys(model)];
  let isEqual = keys.length === modelKeys.length;
  let index = 0;
  for (const key of keys) {
    const isInPlace = key === modelKeys[index++];
    const counterpart = isInPlace ? model[key] : getKey(model, key);
    const part = (map[key] = shared(map[key], counterpart, depth));
    isEqual &&= isInPlace && part === counterpart;
  }
  return isEqual;
}
