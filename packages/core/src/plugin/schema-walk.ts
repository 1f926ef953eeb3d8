import { getKey, isJsonObject } from '@coxswain/sdk';
import type { JsonSchema } from './json-schema.ts';

/** A value, the schema that describes it, and its path as Kubernetes writes it. */
export interface Place {
  schema: JsonSchema;
  value: unknown;
  field: string;
}

export function fieldIn(parent: string, key: string): string {
  return parent ? `${parent}.${key}` : key;
}

export function schemaOfKey(schema: JsonSchema, key: string): JsonSchema | undefined {
  return getKey(schema.properties, key) ?? schema.additionalProperties;
}

/** Every value that the schema describes, parents first. What the caller changes in a parent is walked as changed. */
export function* walk(schema: JsonSchema, value: unknown, field = ''): Generator<Place> {
  yield { schema, value, field };
  if (Array.isArray(value) && schema.items) {
    for (const [index, item] of value.entries()) yield* walk(schema.items, item, `${field}[${index}]`);
  } else if (isJsonObject(value)) {
    for (const [key, inner] of Object.entries(value)) {
      const innerSchema = schemaOfKey(schema, key);
      if (innerSchema) yield* walk(innerSchema, inner, fieldIn(field, key));
    }
  }
}
