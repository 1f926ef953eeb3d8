// Reads a CRD's schema once, into the few forms that the types, the sample and the starting code are made from.
import { getKey, getPath, isJsonObject } from '@coxswain/sdk';

type Json = Record<string, unknown>;

export interface Field {
  name: string;
  description: string;
  shape: Shape;
  isRequired: boolean;
  /** The API server fills it in, so a plugin always sees it. */
  hasDefault: boolean;
}

export type Shape = { schema: Json } & (
  | { is: 'string' | 'number' | 'boolean' | 'intOrString' | 'anything' | 'podTemplate' }
  | { is: 'list' | 'map'; item: Shape }
  | { is: 'object'; fields: Field[] }
);

/** A fault at one field of a CRD. */
export class CrdFault extends Error {
  readonly field: string;

  constructor(field: string, cause: string) {
    super(`${field}: ${cause}`);
    this.field = field;
  }
}

const BOUNDS = ['minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems'];
const ANYTHING: Shape = { is: 'anything', schema: {} };

export function fieldNamed(shape: Shape | undefined, name: string): Field | undefined {
  return shape?.is === 'object' ? shape.fields.find((field) => field.name === name) : undefined;
}

/** Some CRDs hold a patch of a pod template, or a few of its fields. Those could not be run or placed. */
function isPodTemplate(properties: Json): boolean {
  const pod = getPath(properties, ['spec', 'properties']);
  return (
    Object.keys(properties).every((name) => name === 'metadata' || name === 'spec') &&
    getPath(pod, ['containers', 'items', 'properties', 'image']) !== undefined &&
    getPath(pod, ['nodeSelector']) !== undefined &&
    getPath(pod, ['restartPolicy']) !== undefined
  );
}

function objectShapeOf(schema: Json, path: string): Shape {
  const properties = schema.properties ?? {};
  const required = schema.required ?? [];
  if (!isJsonObject(properties)) throw new CrdFault(`${path}.properties`, 'must be a map of schemas');
  if (!Array.isArray(required)) throw new CrdFault(`${path}.required`, 'must be a list of field names');
  if (isPodTemplate(properties)) return { is: 'podTemplate', schema };

  const requiredNames = new Set(required);
  const fields = Object.keys(properties).map((name): Field => {
    const shape = shapeOf(getKey(properties, name), `${path}.properties.${name}`);
    const { description, default: byDefault } = shape.schema;
    return {
      name,
      description: typeof description === 'string' ? description : '',
      shape,
      isRequired: requiredNames.has(name),
      hasDefault: byDefault != null,
    };
  });
  if (fields.length > 0) return { is: 'object', fields, schema };
  const values = schema.additionalProperties;
  const item = isJsonObject(values) ? shapeOf(values, `${path}.additionalProperties`) : ANYTHING;
  return { is: 'map', item, schema };
}

/** `path` is where the schema is in its CRD. The file reader has bounded the depth. */
export function shapeOf(schema: unknown, path: string): Shape {
  if (!isJsonObject(schema)) throw new CrdFault(path, 'must be a schema, such as { type: string }');
  if (schema.$ref !== undefined)
    throw new CrdFault(`${path}.$ref`, 'Kubernetes allows no reference in a CRD; write the schema in place');
  const bound = BOUNDS.find((keyword) => typeof schema[keyword] === 'string');
  if (bound) throw new CrdFault(`${path}.${bound}`, 'must be a number, with no quotes');
  if (schema['x-kubernetes-int-or-string'] === true) return { is: 'intOrString', schema };
  switch (schema.type) {
    case 'string':
    case 'boolean':
      return { is: schema.type, schema };
    case 'integer':
    case 'number':
      return { is: 'number', schema };
    case 'array':
      return { is: 'list', item: shapeOf(schema.items, `${path}.items`), schema };
    case 'object':
      return objectShapeOf(schema, path);
  }
  if (schema.type == null && schema['x-kubernetes-preserve-unknown-fields'] === true)
    return { is: 'anything', schema };
  throw new CrdFault(`${path}.type`, 'must be object, array, string, integer, number or boolean');
}

const CONDITION_FIELDS = ['type', 'status', 'reason', 'message', 'lastTransitionTime'];

/** If this is a list of conditions that the sdk's helpers can write, the fields that they have besides. */
export function extraFieldsOfConditions(shape: Shape | undefined): Field[] | undefined {
  if (shape?.is !== 'list' || shape.item.is !== 'object') return undefined;
  const { item } = shape;
  const extra = item.fields.filter(({ name }) => !CONDITION_FIELDS.includes(name));
  const fits = CONDITION_FIELDS.every((name) => {
    const found = fieldNamed(item, name)?.shape;
    return found?.is === 'string' && (name === 'status' || found.schema.enum === undefined);
  });
  return fits && !extra.some((field) => field.isRequired || field.hasDefault) ? extra : undefined;
}
