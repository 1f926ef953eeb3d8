import type { JsonSchema } from '@coxswain/core/internal';
import { timestamp } from '@coxswain/sdk';
import * as fc from 'fast-check';
import type { Arbitrary } from 'fast-check';

/** Below this depth an optional field is rare, or one pod template would have thousands. */
const DENSE_LEVELS = 4;
const MAX_ITEMS = 3;
const INT32 = 2 ** 31;

const times = fc
  .date({ min: new Date('2000-01-01'), max: new Date('2100-01-01'), noInvalidDate: true })
  .map(timestamp);
const keys = fc.stringMatching(/^[a-z][a-z0-9]{0,7}$/);
const anything = fc.oneof(fc.string(), fc.integer(), fc.boolean());

function stringsOf({ format, pattern, minLength = 0, maxLength }: JsonSchema): Arbitrary<string> {
  if (format === 'date-time') return times;
  if (format === 'byte') return fc.base64String();
  try {
    if (pattern) return fc.stringMatching(new RegExp(pattern));
  } catch {
    // The pattern is one that only Go reads. Strings that miss it are then set aside with their object.
  }
  return fc.string({ minLength, maxLength: Math.min(maxLength ?? Infinity, minLength + 12) });
}

function numbersOf(schema: JsonSchema): Arbitrary<number> {
  const { minimum = Math.min(-INT32, schema.maximum ?? 0), maximum = Math.max(INT32 - 1, minimum) } = schema;
  const { exclusiveMinimum: minExcluded, exclusiveMaximum: maxExcluded, multipleOf } = schema;
  if (schema.type === 'number' && !multipleOf) {
    // JSON has no negative zero.
    return fc
      .double({ min: minimum, max: maximum, minExcluded, maxExcluded, noNaN: true })
      .map((value) => value + 0);
  }
  const step = multipleOf ?? 1;
  const min = Math.max(
    minExcluded ? Math.floor(minimum / step) + 1 : Math.ceil(minimum / step),
    Number.MIN_SAFE_INTEGER,
  );
  const max = Math.min(
    maxExcluded ? Math.ceil(maximum / step) - 1 : Math.floor(maximum / step),
    Number.MAX_SAFE_INTEGER,
  );
  return fc.integer({ min, max }).map((value) => value * step + 0);
}

function listsOf(schema: JsonSchema, depth: number): Arbitrary<unknown[]> {
  const { minItems: minLength = 0, maxItems = Infinity } = schema;
  const size = { minLength, maxLength: Math.min(maxItems, Math.max(minLength, MAX_ITEMS)) };
  const items = arbitraryOf(schema.items ?? {}, depth);
  if ((schema['x-kubernetes-list-type'] ?? 'atomic') === 'atomic') return fc.array(items, size);
  const listKeys = schema['x-kubernetes-list-map-keys'];
  const selector = (item: unknown): string =>
    JSON.stringify(listKeys?.map((key) => (item as Record<string, unknown>)[key]) ?? item);
  return fc.uniqueArray(items, { ...size, selector });
}

function objectsOf(schema: JsonSchema, depth: number): Arbitrary<object> {
  const { properties = {}, required = [], additionalProperties, minProperties = 0 } = schema;
  const absent = { arbitrary: fc.constant(undefined), weight: depth < DENSE_LEVELS ? 1 : 24 };
  const fields = Object.entries(properties).map(([key, property]) => {
    const value = arbitraryOf(property, depth + 1);
    return [
      key,
      required.includes(key)
        ? value
        : fc.oneof({ withCrossShrink: true }, absent, { arbitrary: value, weight: 3 }),
    ] as const;
  });
  const listed = fc.record(Object.fromEntries(fields));
  if (!additionalProperties && !schema['x-kubernetes-preserve-unknown-fields']) return listed;
  const values = additionalProperties ? arbitraryOf(additionalProperties, depth + 1) : anything;
  const unlisted = fc.dictionary(keys, values, {
    minKeys: minProperties,
    maxKeys: Math.max(minProperties, MAX_ITEMS),
  });
  return fc.tuple(unlisted, listed).map(([extra, known]) => ({ ...extra, ...known }));
}

function valuesOf(schema: JsonSchema, depth: number): Arbitrary<unknown> {
  if (schema.enum) return fc.constantFrom(...schema.enum);
  // Digits fit the pattern of a quantity too.
  if (schema['x-kubernetes-int-or-string']) {
    return fc.oneof(
      fc.nat(),
      schema.pattern ? fc.nat().map(String) : fc.nat(100).map((share) => `${share}%`),
    );
  }
  switch (schema.type) {
    case 'string':
      return stringsOf(schema);
    case 'integer':
    case 'number':
      return numbersOf(schema);
    case 'boolean':
      return fc.boolean();
    case 'array':
      return listsOf(schema, depth);
    case 'object':
      return objectsOf(schema, depth);
    default:
      return anything;
  }
}

/** Values that fit a CRD's schema, but for its CEL rules. An absent field is there as `undefined`. */
export function arbitraryOf(schema: JsonSchema, depth = 0): Arbitrary<unknown> {
  const values = valuesOf(schema, depth);
  return schema.nullable ? fc.option(values) : values;
}
