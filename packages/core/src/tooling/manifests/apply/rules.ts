import { isJsonObject } from '@coxswain/sdk';
import type { Finding } from '@coxswain/sdk';
import { Environment, EvaluationError } from '@marcbachmann/cel-js';
import type { JsonSchema } from '../../../plugin/json-schema.ts';
import { schemaOfKey, walk } from '../../../plugin/schema-walk.ts';

const environment = new Environment({ enableOptionalTypes: true }).registerVariable('self', 'dyn');

/** A rule that fails to evaluate for one of these causes refuses the object on an API server too. */
const FAULTS_OF_THE_OBJECT = new Set([
  'no_such_key',
  'index_out_of_bounds',
  'index_out_of_range',
  'division_by_zero',
]);

/**
 * Evaluates the CEL rules that apply to a create. Only standard CEL is known here, so a rule that calls one of
 * Kubernetes' own functions gives a warning that it was not checked.
 */
export function* checkRules(root: JsonSchema, object: unknown): Generator<Finding> {
  for (const { schema, value, field } of walk(root, object)) {
    if (value === null) continue;
    for (const { rule, message = `failed rule: ${rule}` } of schema['x-kubernetes-validations'] ?? []) {
      if (/\boldSelf\b/.test(rule)) continue;
      try {
        const holds: unknown = environment.evaluate(rule, { self: toCel(schema, value) });
        if (holds !== true) yield { type: 'Invalid', field, message };
      } catch (error) {
        yield error instanceof EvaluationError && FAULTS_OF_THE_OBJECT.has(error.code)
          ? { type: 'Invalid', field, message: `${message} (${error.summary})` }
          : { type: 'Warning', field, message: `only an API server can check the rule ${rule}` };
      }
    }
  }
}

/** CEL keeps integers, doubles and timestamps apart, and only the schema says which a value is. */
function toCel(schema: JsonSchema | undefined, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => toCel(schema?.items, item));
  if (isJsonObject(value)) {
    return new Map(
      Object.entries(value).map(([key, inner]) => [key, toCel(schema && schemaOfKey(schema, key), inner)]),
    );
  }
  if (typeof value === 'string' && schema?.format === 'date-time') return new Date(value);
  return typeof value === 'number' && Number.isInteger(value) && schema?.type !== 'number'
    ? BigInt(value)
    : value;
}
