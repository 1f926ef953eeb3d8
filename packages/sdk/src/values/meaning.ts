import { getKey, isJsonObject } from '../json.ts';
import { walkDepthFirst } from '../walk.ts';
import { isOptionalObject, isOptionalScalar, isQuantity, isQuantityMap, isTextMap } from './field-facts.ts';
import type { FieldTrail } from './field-facts.ts';
import { parseQuantity } from './quantity.ts';

/** No field is recognised by more steps of its path, or by a longer name. The bounds keep the work linear. */
const TRAIL_STEPS = 3;
const LONGEST_NAME = 64;

/** The text of a value that means the same as no value. */
const ABSENT = '';

/** How a value is read: as the field at a trail, as an entry of a map of quantities or of text, or literally. */
type Reading = FieldTrail | 'quantity' | 'text' | 'literal';

/** A value, and its canonical text once all of it has been visited. */
interface Part {
  value: unknown;
  reading: Reading;
  text: string;
}

/** Two values at one place in their documents. */
interface Place {
  left: unknown;
  right: unknown;
  path: string;
  reading: Reading;
}

/**
 * Whether two values are the same to a Go client, which rewrites what it reads. Quantities compare by value.
 * Absent equals `null`, an empty list or map, and the zero of any field that is not an optional pointer in the
 * Kubernetes API.
 *
 * Fields are recognised by name, so when the two values are themselves a quantity, a scalar or a map of labels,
 * say which `field` they came from: `equalByMeaning(a.labels, b.labels, 'metadata.labels')`.
 */
export function equalByMeaning(left: unknown, right: unknown, field = ''): boolean {
  return differences(left, right, field, 1).length === 0;
}

/**
 * The paths, such as `containers[0].image`, at which two values are not equal by meaning. Each starts with
 * `field`. Lists of different lengths give one path, that of the list.
 */
export function differencesByMeaning(left: unknown, right: unknown, field = ''): string[] {
  return differences(left, right, field, Infinity);
}

/**
 * Text that two values share exactly when they are equal by meaning.
 *
 * Hashes of it are stored on children. Changing it, or the field facts that it uses, changes a stored format.
 */
export function canonicalText(value: unknown, field = ''): string {
  return textOf(value, trailOf(field));
}

function trailOf(field: string): FieldTrail {
  return field === '' ? [] : field.replaceAll(/\[[^[\]]*\]/g, '').split('.');
}

function differences(left: unknown, right: unknown, field: string, most: number): string[] {
  const found: string[] = [];
  const report = (path: string): void => void found.push(path);
  walkDepthFirst<Place>({ left, right, path: field, reading: trailOf(field) }, (place) =>
    found.length >= most || place.left === place.right ? [] : compare(place, report),
  );
  return found;
}

/** Reports a difference at this place, or gives the places inside it. It descends only to find the paths. */
function* compare({ left, right, path, reading }: Place, report: (path: string) => void): Generator<Place> {
  if (typeof reading !== 'string') {
    const [a, b] = [left ?? emptyMapFor(right, reading), right ?? emptyMapFor(left, reading)];
    if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
      for (const index of a.keys())
        yield { left: a[index], right: b[index], path: `${path}[${index}]`, reading };
      return;
    }
    if (isJsonObject(a) && isJsonObject(b)) {
      const entries = readingOfEntries(reading);
      for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
        const inner = entries ? `${path}[${key}]` : path ? `${path}.${key}` : key;
        yield {
          left: getKey(a, key),
          right: getKey(b, key),
          path: inner,
          reading: entries ?? extended(reading, key),
        };
      }
      return;
    }
  }
  if (textOf(left, reading) !== textOf(right, reading)) report(path);
}

/** What an absent value stands for beside a map. */
function emptyMapFor(other: unknown, trail: FieldTrail): object | undefined {
  return isJsonObject(other) && !isOptionalObject(trail) ? {} : undefined;
}

/** `undefined` for a map whose keys are fields. */
function readingOfEntries(trail: FieldTrail): Reading | undefined {
  return isQuantityMap(trail) ? 'quantity' : isTextMap(trail) ? 'text' : undefined;
}

function extended(trail: FieldTrail, key: string): FieldTrail {
  return [...trail.slice(1 - TRAIL_STEPS), key.slice(0, LONGEST_NAME)];
}

function textOf(value: unknown, reading: Reading): string {
  const root = partOf(value, reading);
  if (isContainer(value))
    walkDepthFirst(root, (part) => (Array.isArray(part.value) ? writeList(part) : writeMap(part)));
  return root.text;
}

function isContainer(value: unknown): boolean {
  return Array.isArray(value) || isJsonObject(value);
}

/** A scalar has its text at once. A map or a list where a quantity or text belongs is read literally. */
function partOf(value: unknown, reading: Reading): Part {
  if (!isContainer(value)) return { value, reading, text: scalarText(value, reading) };
  return { value, reading: typeof reading === 'string' ? 'literal' : reading, text: ABSENT };
}

function* writeList(part: Part): Generator<Part> {
  const items = part.value as unknown[];
  let text = '';
  for (const [index, value] of items.entries()) {
    const item = partOf(value, part.reading);
    if (isContainer(value)) yield item;
    text += index === 0 ? item.text : `,${item.text}`;
  }
  if (items.length > 0 || part.reading === 'literal') part.text = `[${text}]`;
}

function* writeMap(part: Part): Generator<Part> {
  const map = part.value as Record<string, unknown>;
  const { reading } = part;
  const entries = typeof reading === 'string' ? reading : readingOfEntries(reading);
  let text = '';
  for (const key of Object.keys(map).sort()) {
    const entry = partOf(map[key], entries ?? extended(reading as FieldTrail, key));
    if (isContainer(entry.value)) yield entry;
    if (entry.text !== ABSENT) text += `${text === '' ? '' : ','}${JSON.stringify(key)}:${entry.text}`;
  }
  if (text !== '' || typeof reading === 'string' || isOptionalObject(reading)) part.text = `{${text}}`;
}

function scalarText(value: unknown, reading: Reading): string {
  if (value === undefined || (value === null && reading !== 'literal')) return ABSENT;
  const isField = typeof reading !== 'string';
  const isAmount = isField ? isQuantity(reading) : reading === 'quantity';
  const nanos = isAmount ? parseQuantity(value)?.nanos : undefined;
  const isZero = isAmount ? nanos === 0n : value === 0 || value === false || value === '';
  if (isZero && isField && reading.length > 0 && !isOptionalScalar(reading)) return ABSENT;
  return nanos === undefined ? JSON.stringify(value) : `${nanos}n`;
}
