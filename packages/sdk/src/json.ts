import { walkDepthFirst } from './walk.ts';

/** A position inside a JSON document. */
export type JsonPath = readonly (string | number)[];

/** A map or a list. */
type Container = Record<string, unknown>;

/** Recursion is several times faster than a walk, and the call stack always has room for this much. */
const RECURSION_LEVELS = 32;

const rawJson = JSON as unknown as { rawJSON(text: string): unknown };

/** Spelled out, this lets the engine skip ahead, so most texts are ruled out in a tenth of the time. */
const MANY_DIGITS = /\d\d\d\d\d\d\d\d\d\d\d\d\d\d\d\d/;
const LONG_INTEGER = /([:,[]\s*)(-?\d{16,})(?![\d.eE])/g;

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
  const parsed: unknown = JSON.parse(text);
  const quoted = MANY_DIGITS.test(text) ? quoteLongIntegers(text) : text;
  if (quoted === text) return parsed;
  // A reviver would recurse. This loop has no bound on depth, so that one item cannot fail a whole list.
  const pending = [[parsed, JSON.parse(quoted)] as [Container, Container]];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [rounded, exact] = pair;
    for (const key of Object.keys(rounded)) {
      const [value, digits] = [rounded[key], exact[key]];
      if (isContainer(value)) pending.push([value, digits as Container]);
      else if (typeof value !== typeof digits)
        setKey<unknown>(rounded, key, new LongInteger(digits as string));
    }
  }
  return parsed;
}

/** Turns each integer of a valid document that a double cannot hold into a string. */
function quoteLongIntegers(text: string): string {
  let position = 0;
  let isInString = false;
  return text.replace(LONG_INTEGER, (match: string, before: string, digits: string, start: number) => {
    for (; position < start; position++) {
      if (text[position] === '\\') position++;
      else if (text[position] === '"') isInString = !isInString;
    }
    return isInString || Number.isSafeInteger(Number(digits)) ? match : `${before}"${digits}"`;
  });
}

/** `JSON.stringify`, also for data that is nested as deep as the API server allows. */
export function stringifyJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch (error) {
    // The built-in is many times faster, but runs out of stack after a few thousand levels.
    if (error instanceof RangeError) return stringifyDeep(value);
    throw error;
  }
}

function stringifyDeep(root: unknown): string {
  let text = '';
  walkDepthFirst(root, function* (value) {
    if (!isContainer(value) || typeof value.toJSON === 'function') {
      text += value === undefined ? 'null' : JSON.stringify(value);
      return;
    }
    const isList = Array.isArray(value);
    const entries = Object.entries(value).filter(([, item]) => isList || item !== undefined);
    text += isList ? '[' : '{';
    for (const [index, [key, item]] of entries.entries()) {
      text += (index > 0 ? ',' : '') + (isList ? '' : `${JSON.stringify(key)}:`);
      yield item;
    }
    text += isList ? ']' : '}';
  });
  return text;
}

function isContainer(value: unknown): value is Container {
  return Array.isArray(value) || isJsonObject(value);
}

/** Whether a value is a JSON map. A list is not, nor is a large integer from `parseJson`. */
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
  return cloneWithin(value, RECURSION_LEVELS) as Value;
}

function cloneWithin(value: unknown, levels: number): unknown {
  if (!isContainer(value)) return value;
  if (levels === 0) return cloneDeep(value);
  if (Array.isArray(value)) return Array.from(value, (item) => cloneWithin(item, levels - 1));
  const copy: Container = {};
  for (const key of Object.keys(value)) {
    const item = value[key];
    if (item !== undefined) setKey(copy, key, cloneWithin(item, levels - 1));
  }
  return copy;
}

function cloneDeep(value: Container): Container {
  const root = emptyLike(value);
  walkDepthFirst<[Container, Container]>([value, root], ([source, copy]) => {
    const below: [Container, Container][] = [];
    const copyOf = (item: unknown): unknown => {
      if (!isContainer(item)) return item;
      const empty = emptyLike(item);
      below.push([item, empty]);
      return empty;
    };
    if (Array.isArray(source) && Array.isArray(copy)) for (const item of source) copy.push(copyOf(item));
    else
      for (const key of Object.keys(source))
        if (source[key] !== undefined) setKey(copy, key, copyOf(source[key]));
    return below;
  });
  return root;
}

function emptyLike(container: Container): Container {
  return (Array.isArray(container) ? [] : {}) as Container;
}

/** Exact equality of JSON data, whatever the order of keys. An `undefined` value is an absent key. */
export function equalJson(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  let isEqual = true;
  walkDepthFirst<Pair>([left, right], (pair) => {
    const below = isEqual ? pairsToCompare(pair) : undefined;
    isEqual = below !== undefined;
    return below ?? [];
  });
  return isEqual;
}

type Pair = [unknown, unknown];

/** The parts on which the equality of two values still depends; `undefined` if they already differ. */
function pairsToCompare([left, right]: Pair): Pair[] | undefined {
  const pairs: Pair[] = [];
  if (Array.isArray(left)) {
    if (!Array.isArray(right) || left.length !== right.length) return undefined;
    for (const [index, item] of left.entries()) if (item !== right[index]) pairs.push([item, right[index]]);
  } else if (isJsonObject(left) && isJsonObject(right)) {
    for (const key in right) if (right[key] !== undefined && !Object.hasOwn(left, key)) return undefined;
    for (const key in left) if (left[key] !== getKey(right, key)) pairs.push([left[key], getKey(right, key)]);
  } else if (
    !(left instanceof Number) ||
    isContainer(right) ||
    JSON.stringify(left) !== JSON.stringify(right)
  ) {
    return undefined;
  }
  return pairs;
}

/** The value at a path, or `undefined` where a step is missing. */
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
