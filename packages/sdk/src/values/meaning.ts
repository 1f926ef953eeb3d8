import { equalJson, getKey, isJsonObject } from '../json.ts';
import { isOptionalObject, isOptionalScalar, isQuantity, isQuantityMap, isTextMap } from './field-facts.ts';
import type { FieldTrail } from './field-facts.ts';
import { parseQuantity } from './quantity.ts';

/**
 * Whether two values are the same to a Go client, which rewrites what it reads. Quantities compare by value.
 * Absent equals `null`, an empty list or map, and the zero of any field that is not an optional pointer in the
 * Kubernetes API.
 *
 * Fields are recognised by name, so when the two values are themselves a quantity, a scalar or a map of labels,
 * say which `field` they came from: `equalByMeaning(a.labels, b.labels, 'metadata.labels')`.
 */
export function equalByMeaning(left: unknown, right: unknown, field = ''): boolean {
  return differences(left, right, field, trailOf(field)).next().done === true;
}

/**
 * The paths, such as `containers[0].image`, at which two values are not equal by meaning. Each starts with
 * `field`. Lists of different lengths give one path, that of the list.
 */
export function differencesByMeaning(left: unknown, right: unknown, field = ''): string[] {
  return [...differences(left, right, field, trailOf(field))];
}

function trailOf(field: string): FieldTrail {
  return field === '' ? [] : field.replaceAll(/\[[^\]]*\]/g, '').split('.');
}

function* differences(left: unknown, right: unknown, path: string, trail: FieldTrail): Generator<string> {
  if (left === right) return;
  const a = left ?? zeroLike(right, trail);
  const b = right ?? zeroLike(left, trail);
  if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
    for (const [index, item] of a.entries()) yield* differences(item, b[index], `${path}[${index}]`, trail);
  } else if (isJsonObject(a) && isJsonObject(b)) {
    yield* differencesInside(a, b, path, trail);
  } else if (!(isQuantity(trail) ? equalQuantities(a, b) : equalJson(a, b))) {
    yield path;
  }
}

function* differencesInside(
  left: Record<string, unknown>,
  right: Record<string, unknown>,
  path: string,
  trail: FieldTrail,
): Generator<string> {
  const equalEntries = isQuantityMap(trail) ? equalQuantities : isTextMap(trail) ? equalJson : undefined;
  for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
    const a = getKey(left, key) ?? undefined;
    const b = getKey(right, key) ?? undefined;
    if (!equalEntries) yield* differences(a, b, path ? `${path}.${key}` : key, [...trail, key]);
    else if (!equalEntries(a, b)) yield `${path}[${key}]`;
  }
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
  const amount = parseQuantity(left);
  return amount !== undefined && amount.nanos === parseQuantity(right)?.nanos;
}
