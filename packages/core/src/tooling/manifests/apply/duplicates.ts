import { getPath } from '@coxswain/sdk';
import type { Finding } from '@coxswain/sdk';
import type { JsonSchema } from '../../../plugin/json-schema.ts';
import { walk } from '../../../plugin/schema-walk.ts';

/** The repeated items of sets, and the items of keyed lists that repeat a key. */
export function* findDuplicates(root: JsonSchema, object: unknown): Generator<Finding> {
  for (const { schema, value, field } of walk(root, object)) {
    if (!Array.isArray(value) || (schema['x-kubernetes-list-type'] ?? 'atomic') === 'atomic') continue;
    const keys = schema['x-kubernetes-list-map-keys'];
    const seen = new Set<string>();
    for (const [index, item] of value.entries()) {
      const identity = JSON.stringify(
        keys ? Object.fromEntries(keys.map((key) => [key, getPath(item, [key])])) : item,
      );
      if (seen.has(identity)) {
        yield { type: 'Duplicate', field: `${field}[${index}]`, message: `repeats ${identity}` };
      }
      seen.add(identity);
    }
  }
}
