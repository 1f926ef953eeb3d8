interface Bucket<T> {
  readonly objects: Map<string, T>;
  /** Kept until the bucket changes, so that repeated reads cost nothing. */
  snapshot?: readonly T[];
}

interface Index<T> {
  readonly keyOf: (object: T) => string | undefined;
  readonly buckets: Map<string, Bucket<T>>;
}

const NONE: readonly never[] = Object.freeze([]);

export function storeKey(namespace: string | undefined, name: string): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** Objects by key, with indexes that are always in step. */
export class IndexedStore<T> {
  readonly #objects = new Map<string, T>();
  readonly #indexes = new Map<string, Index<T>>();

  get(key: string): T | undefined {
    return this.#objects.get(key);
  }

  list(): T[] {
    return [...this.#objects.values()];
  }

  /** `undefined` removes the key. */
  set(key: string, object: T | undefined): void {
    const previous = this.#objects.get(key);
    if (previous === object) return;
    if (object) this.#objects.set(key, object);
    else this.#objects.delete(key);
    for (const index of this.#indexes.values()) move(index, key, previous, object);
  }

  addIndex(name: string, keyOf: Index<T>['keyOf']): void {
    if (this.#indexes.has(name)) return;
    const index: Index<T> = { keyOf, buckets: new Map() };
    for (const [key, object] of this.#objects) move(index, key, undefined, object);
    this.#indexes.set(name, index);
  }

  byIndex(name: string, indexKey: string): readonly T[] {
    const index = this.#indexes.get(name);
    if (!index) throw new RangeError(`there is no index named ${name}`);
    const bucket = index.buckets.get(indexKey);
    return bucket ? (bucket.snapshot ??= Object.freeze([...bucket.objects.values()])) : NONE;
  }
}

function move<T>({ keyOf, buckets }: Index<T>, key: string, previous?: T, object?: T): void {
  const from = previous ? keyOf(previous) : undefined;
  const to = object ? keyOf(object) : undefined;
  const left = from === undefined || from === to ? undefined : buckets.get(from);
  if (left && from !== undefined) {
    left.objects.delete(key);
    left.snapshot = undefined;
    if (left.objects.size === 0) buckets.delete(from);
  }
  if (object && to !== undefined) {
    const joined = buckets.get(to) ?? { objects: new Map<string, T>() };
    joined.objects.set(key, object);
    joined.snapshot = undefined;
    buckets.set(to, joined);
  }
}
