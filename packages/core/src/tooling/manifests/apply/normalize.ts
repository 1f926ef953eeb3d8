import { clone, isJsonObject, setKey } from '@coxswain/sdk';
import type { Finding } from '@coxswain/sdk';
import type { JsonSchema } from '../../../plugin/json-schema.ts';
import { fieldIn, schemaOfKey, walk } from '../../../plugin/schema-walk.ts';

/** Drops unknown fields, and nulls where none may be, and fills in defaults, in place. Gives a finding for each unknown field. */
export function normalize(root: JsonSchema, object: unknown): Finding[] {
  const findings: Finding[] = [];
  for (const { schema, value, field } of walk(root, object)) {
    if (schema.type !== 'object' || !isJsonObject(value)) continue;
    for (const key of Object.keys(value)) {
      const known = schemaOfKey(schema, key);
      if (known ? value[key] !== null || known.nullable : schema['x-kubernetes-preserve-unknown-fields'])
        continue;
      if (!known) findings.push({ type: 'Invalid', field: fieldIn(field, key), message: 'unknown field' });
      Reflect.deleteProperty(value, key);
    }
    for (const [key, { default: fallback }] of Object.entries(schema.properties ?? {})) {
      if (fallback !== undefined && !Object.hasOwn(value, key)) setKey(value, key, clone(fallback));
    }
  }
  return findings;
}
