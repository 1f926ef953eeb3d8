import { getPath } from '@coxswain/sdk';
import type { Finding } from '@coxswain/sdk';
import { Ajv } from 'ajv';
import type { DefinedError } from 'ajv';
import { RE2JS } from 're2js';
import { MAX_FINDINGS } from '../../../plugin/first-findings.ts';
import { mapSubschemas } from '../../../plugin/json-schema.ts';
import type { JsonSchema } from '../../../plugin/json-schema.ts';
import { fieldIn } from '../../../plugin/schema-walk.ts';

const DATE_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/i;

/** Patterns in a CRD are Go's. Ajv tells compiled patterns apart by their text. */
function goPattern(pattern: string): { test(text: string): boolean; toString(): string } {
  const compiled = RE2JS.compile(pattern);
  return { test: (text) => compiled.matcher(text).find(), toString: () => pattern };
}

/** Gives a check of types, required fields, allowed values, bounds, patterns and formats. */
export function compileStructure(schema: JsonSchema): (object: unknown) => Finding[] {
  const validate = new Ajv({
    allErrors: true,
    ownProperties: true,
    strict: false,
    logger: false,
    meta: false,
    validateSchema: false,
    // A validator runs a few times at most, so optimising it costs more than it saves.
    code: { optimize: false, regExp: Object.assign(goPattern, { code: 'goPattern' }) },
    formats: {
      'date-time': (text: string) => DATE_TIME.test(text) && !Number.isNaN(Date.parse(text)),
    },
  }).compile(forAjv(schema));
  return (object) =>
    validate(object)
      ? []
      : (validate.errors as DefinedError[]).slice(0, MAX_FINDINGS).map((error) => findingOf(error, object));
}

/** A CRD is written in OpenAPI 3.0, which spells some things differently from the JSON Schema that Ajv reads. */
function forAjv(schema: JsonSchema): object {
  const { exclusiveMinimum, exclusiveMaximum, nullable, allOf, anyOf, oneOf, not, ...rest } = schema;
  const isUnion = schema['x-kubernetes-int-or-string'];
  return {
    ...mapSubschemas(rest, forAjv),
    ...(exclusiveMinimum && { minimum: undefined, exclusiveMinimum: schema.minimum }),
    ...(exclusiveMaximum && { maximum: undefined, exclusiveMaximum: schema.maximum }),
    ...(nullable && (schema.type ?? isUnion) && { nullable }),
    allOf: allOf?.map(forAjv),
    oneOf: oneOf?.map(forAjv),
    not: not && forAjv(not),
    // With a list of types, a wrong value gives one finding, and not one for each alternative.
    ...(isUnion ? { type: ['integer', 'string'] } : { anyOf: anyOf?.map(forAjv) }),
  };
}

function findingOf(error: DefinedError, object: unknown): Finding {
  const field = fieldAt(error.instancePath, object);
  const message = error.message ?? 'is not valid';
  switch (error.keyword) {
    case 'required':
      return {
        type: 'Required',
        field: fieldIn(field, error.params.missingProperty),
        message: 'is required',
      };
    case 'enum': {
      const allowed = error.params.allowedValues.map((value) => JSON.stringify(value));
      return { type: 'NotSupported', field, message: `must be one of ${allowed.join(', ')}` };
    }
    case 'type':
      return {
        type: 'Invalid',
        field,
        message: `must be of type ${[error.params.type].flat().join(' or ')}`,
      };
    default:
      return { type: error.keyword === 'maxLength' ? 'TooLong' : 'Invalid', field, message };
  }
}

/** A JSON pointer does not say whether a step is an index or a key, but the object does. */
function fieldAt(pointer: string, object: unknown): string {
  let field = '';
  let value = object;
  for (const escaped of pointer.split('/').slice(1)) {
    const step = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
    field = Array.isArray(value) ? `${field}[${step}]` : fieldIn(field, step);
    value = getPath(value, [step]);
  }
  return field;
}
