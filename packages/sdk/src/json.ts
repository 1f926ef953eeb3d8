/** A position inside a JSON document. */
export type JsonPath = readonly (string | number)[];

interface RawJsonSupport {
  rawJSON(text: string): unknown;
  parse(
    text: string,
    revive: (key: string, value: unknown, context: { source?: string }) => unknown,
  ): unknown;
}
const rawJson = JSON as unknown as RawJsonSupport;

const LONG_NUMBER = /[:,[]\s*-?\d{16}/;

/** Computes and compares as the nearest double, and is written back digit for digit. */
class LongInteger extends Number {
  readonly #digits: string;

  constructor(digits: string) {
    super(digits);
    this.#digits = digits;
  }

  override toString(): string {
    return this.#digits;
  }

  toJSON(): unknown {
    return rawJson.rawJSON(this.#digits);
  }
}

/** `JSON.parse`, except that an integer above 2^53 keeps its digits. `structuredClone` rounds it; `clone` does not. */
export function parseJson(text: string): unknown {
  if (!LONG_NUMBER.test(text)) return JSON.parse(text);
  return rawJson.parse(text, (_key, value, { source = '' }) =>
    typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(source)
      ? new LongInteger(source)
      : value,
  );
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Number);
}

/** Sets a key as data, even one named `__proto__`. */
export function setKey<Value>(target: Record<string, Value>, key: string, value: Value): void {
  if (key === '__proto__') {
    Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
  } else {
    target[key] = value;
  }
}

/** Reads a key as data, so that `constructor` is absent unless it was set. */
export function getKey<Value>(source: Record<string, Value> | undefined, key: string): Value | undefined {
  return source && Object.hasOwn(source, key) ? source[key] : undefined;
}

/** A deep, unfrozen copy of JSON data, without the keys whose value is `undefined`. */
export function clone<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(clone) as Value;
  if (!isJsonObject(value)) return value;
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(value)) {
    if (value[key] !== undefined) setKey(copy, key, clone(value[key]));
  }
  return copy as Value;
}

/** Exact equality of JSON data, whatever the order of keys. An `undefined` value is an absent key. */
export function equalJson(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (Array.isArray(left)) {
    return (
      Array.isArray(right) &&
      left.length === right.length &&
      left.every((item, index) => equalJson(item, right[index]))
    );
  }
  if (isJsonObject(left) && isJsonObject(right)) {
    for (const key in left) if (!equalJson(left[key], getKey(right, key))) return false;
    for (const key in right) if (right[key] !== undefined && !Object.hasOwn(left, key)) return false;
    return true;
  }
  return left instanceof Number && JSON.stringify(left) === JSON.stringify(right);
}

export function getPath(root: unknown, path: JsonPath): unknown {
  let value = root;
  for (const step of path) {
    if (typeof value !== 'object' || value === null) return undefined;
    value = getKey(value as Record<string, unknown>, String(step));
  }
  return value;
}

/** Sets a value in place, making missing maps on the way. `undefined` removes the key. */
export function setPath(root: object, path: JsonPath, value: unknown): void {
  let holder = root as Record<string, unknown>;
  for (const step of path.slice(0, -1).map(String)) {
    if (getKey(holder, step) == null) {
      if (value === undefined) return;
      setKey(holder, step, {});
    }
    holder = holder[step] as Record<string, unknown>;
  }
  const last = String(path.at(-1));
  if (value === undefined) Reflect.deleteProperty(holder, last);
  else setKey(holder, last, value);
}

type Shallower = [never, 0, 1, 2, 3];

/** The dotted paths of `T`, four levels deep at most, that lead to a `Leaf`. */
export type FieldPath<T, Leaf = unknown, Depth extends number = 3> = [Depth] extends [never]
  ? never
  : T extends readonly unknown[]
    ? never
    : T extends object
      ? {
          [Key in keyof T & string]-?:
            | (NonNullable<T[Key]> extends Leaf ? Key : never)
            | `${Key}.${FieldPath<NonNullable<T[Key]>, Leaf, Shallower[Depth]>}`;
        }[keyof T & string]
      : never;
