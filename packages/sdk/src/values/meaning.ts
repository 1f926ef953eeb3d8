import { equalJson, getKey, isJsonObject } from '../json.ts';
import { walkDepthFirst } from '../walk.ts';
import { isOptionalObject, isOptionalScalar, isQuantity, isQuantityMap, isTextMap } from './field-facts.ts';
import type { FieldTrail } from './field-facts.ts';
import { parseQuantity } from './quantity.ts';

/** No field is recognised by more steps of its path, or by a longer name. The bounds keep the work linear. */
const TRAIL_STEPS = 3;
const LONGEST_NAME = 64;

/** Two values at one place in their documents. */
interface Place {
  left: unknown;
  right: unknown;
  path: string;
  trail: FieldTrail;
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

function trailOf(field: string): FieldTrail {
  return field === '' ? [] : field.replaceAll(/\[[^[\]]*\]/g, '').split('.');
}

function differences(left: unknown, right: unknown, field: string, most: number): string[] {
  const found: string[] = [];
  const report = (path: string): void => void found.push(path);
  walkDepthFirst<Place>({ left, right, path: field, trail: trailOf(field) }, (place) =>
    found.length >= most || place.left === place.right ? [] : compare(place, report),
  );
  return found;
}

/** Reports a difference at this place, or gives the places inside it. */
function* compare({ left, right, path, trail }: Place, report: (path: string) => void): Generator<Place> {
  const a = left ?? zeroLike(right, trail);
  const b = right ?? zeroLike(left, trail);
  if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
    for (const index of a.keys()) yield { left: a[index], right: b[index], path: `${path}[${index}]`, trail };
  } else if (isJsonObject(a) && isJsonObject(b)) {
    const equalEntries = isQuantityMap(trail) ? equalQuantities : isTextMap(trail) ? equalJson : undefined;
    for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
      const entry = { left: getKey(a, key) ?? undefined, right: getKey(b, key) ?? undefined };
      if (!equalEntries) yield { ...entry, path: path ? `${path}.${key}` : key, trail: extended(trail, key) };
      else if (!equalEntries(entry.left, entry.right)) report(`${path}[${key}]`);
    }
  } else if (!(isQuantity(trail) ? equalQuantities(a, b) : equalJson(a, b))) {
    report(path);
  }
}

function extended(trail: FieldTrail, key: string): FieldTrail {
  return [...trail.slice(1 - TRAIL_STEPS), key.slice(0, LONGEST_NAME)];
}

/** What an absent field stands for, given the type of the other side; `undefined` if it is only absent. */
function zeroLike(other: unknown, trail: FieldTrail): unknown {
  if (Array.isArray(other)) return [];
  if (isJsonObject(other)) return isOptionalObject(trail) ? undefined : {};
  if (other == null || trail.length === 0 || isOptionalScalar(trail)) return undefined;
  if (isQuantity(trail) || typeof other === 'number') return 0;
  return typeof other === 'boolean' ? false : '';
}

function equalQuantities(left: unknown, right: unknown): boolean {
  if (equalJson(left, right)) return true;
  // A map or a list is no quantity, and may be too deep to parse as one.
  if ([left, right].some((value) => Array.isArray(value) || isJsonObject(value))) return false;
  const amount = parseQuantity(left);
  return amount !== undefined && amount.nanos === parseQuantity(right)?.nanos;
}
