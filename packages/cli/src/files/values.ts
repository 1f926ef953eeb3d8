import { isJsonObject } from '@coxswain/sdk';
import { isAlias, isMap, isScalar, isSeq } from 'yaml';
import type { ParsedNode, Scalar, YAMLMap } from 'yaml';
import type { Located } from './located.ts';
import { meaningOfPlain } from './plain-scalar.ts';
import { UnreadableError } from './remark.ts';

export const MAX_DEPTH = 200;
/** Roughly the bytes of memory that the aliases of one file may stand for. */
const MAX_ALIASED_WEIGHT = 64 * 2 ** 20;
const WEIGHT_OF_A_VALUE = 64;
const TYPED_TAG = /^tag:yaml\.org,2002:(?:int|float|bool|null)$/;

/** An alias shares its anchor's value, so what a copy would cost is known before one is made. */
interface Weighed extends Located {
  parts?: Map<string, Weighed>;
  weight: number;
  depth: number;
}

function meaningOf({ source, type, tag }: Scalar.Parsed, line: number): unknown {
  if (tag === 'tag:yaml.org,2002:binary') return Buffer.from(source, 'base64').toString();
  const value = (tag ? TYPED_TAG.test(tag) : type === 'PLAIN') ? meaningOfPlain(source) : source;
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new UnreadableError(`${source} is a number that Kubernetes cannot store; put it in quotes`, line);
  return value;
}

function collection(value: unknown, parts: Map<string, Weighed>, line: number): Weighed {
  let [weight, depth] = [WEIGHT_OF_A_VALUE, 1];
  for (const [key, part] of parts) {
    weight += key.length + part.weight;
    depth = Math.max(depth, part.depth + 1);
  }
  if (depth > MAX_DEPTH) throw new UnreadableError(`values are nested more than ${MAX_DEPTH} deep`, line);
  return { value, line, parts, weight, depth };
}

/** Turns the YAML nodes of one file into the JSON that kubectl would send. */
export class ValueReader {
  readonly #warn: (message: string, line: number) => void;
  readonly #anchors = new Map<string, Weighed>();
  #lineAt: (offset: number) => number = () => 1;
  #aliasedWeight = 0;

  constructor(warn: (message: string, line: number) => void) {
    this.#warn = warn;
  }

  readDocument(root: ParsedNode | null, lineAt: (offset: number) => number): Located {
    this.#anchors.clear();
    this.#lineAt = lineAt;
    return this.#read(root);
  }

  #read(node: ParsedNode | null): Weighed {
    const line = this.#lineAt(node?.range[0] ?? 0);
    if (isAlias(node)) return { ...this.#follow(node.source, line), line };
    let read: Weighed;
    if (isMap(node)) {
      const parts = this.#entriesOf(node);
      read = collection(
        Object.fromEntries(parts.entries().map(([key, { value }]) => [key, value])),
        parts,
        line,
      );
    } else if (isSeq(node)) {
      const items = node.items.map((item) => this.#read(item));
      const parts = new Map(items.map((item, index) => [String(index), item]));
      read = collection(
        items.map(({ value }) => value),
        parts,
        line,
      );
    } else {
      const weight = WEIGHT_OF_A_VALUE + (node?.source.length ?? 0);
      read = { value: node && meaningOf(node, line), line, weight, depth: 0 };
    }
    if (node?.anchor) this.#anchors.set(node.anchor, read);
    return read;
  }

  #follow(anchor: string, line: number): Weighed {
    const target = this.#anchors.get(anchor);
    if (!target)
      throw new UnreadableError(`no anchor &${anchor} ends before this alias in its document`, line);
    this.#aliasedWeight += target.weight;
    if (this.#aliasedWeight > MAX_ALIASED_WEIGHT)
      throw new UnreadableError('its aliases expand to more than Kubernetes could store', line);
    return target;
  }

  /** As in kubectl, what is written later wins, even a merge over the keys above it. */
  #entriesOf({ items }: YAMLMap.Parsed): Map<string, Weighed> {
    const entries = new Map<string, Weighed>();
    const written = new Set<string>();
    for (const pair of items) {
      const [key, value] = [this.#read(pair.key), this.#read(pair.value)];
      if (isScalar(pair.key) && pair.key.type === 'PLAIN' && key.value === '<<') {
        for (const [name, merged] of mergedEntries(value)) {
          if (written.has(name)) this.#warn(`this merge replaces ${name}, which is set above it`, key.line);
          entries.set(name, merged);
        }
        continue;
      }
      const name = nameOf(key);
      if (written.has(name)) this.#warn(`the key ${name} is repeated, and the last one counts`, key.line);
      written.add(name);
      entries.set(name, { ...value, line: key.line });
    }
    return entries;
  }
}

function nameOf({ value, parts, line }: Located): string {
  if (parts)
    throw new UnreadableError('a key must be text; is this a template that was not filled in?', line);
  if (value === null) throw new UnreadableError('a key cannot be empty or null; put it in quotes', line);
  return (value as string | number | boolean).toString();
}

/** Of several maps, the first that has a key gives its value. */
function mergedEntries(merged: Weighed): Map<string, Weighed> {
  const sources = Array.isArray(merged.value) ? [...(merged.parts?.values() ?? [])] : [merged];
  if (!sources.every(({ value }) => isJsonObject(value)))
    throw new UnreadableError('<< takes a map or a list of maps', merged.line);
  return new Map(sources.reverse().flatMap(({ parts = [] }) => [...parts]));
}
