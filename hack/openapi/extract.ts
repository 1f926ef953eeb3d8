import { KUBERNETES_TYPE } from '@coxswain/sdk/internal';
import type { KubernetesTypes, MoreKubernetesTypes } from '@coxswain/sdk';
import { mapSubschemas } from '../../packages/core/src/plugin/json-schema.ts';
import type { JsonSchema } from '../../packages/core/src/plugin/json-schema.ts';
import { ownTypes } from '../../packages/core/src/tooling/manifests/own-types.ts';

interface PublishedSchema extends JsonSchema {
  $ref?: string;
  allOf?: PublishedSchema[];
}

export interface OpenApiDocument {
  components: { schemas: Record<string, PublishedSchema> };
}

/** Where the API server publishes the types that a schema can embed. */
export const DOCUMENT_PATHS = [
  '/openapi/v3/api/v1',
  '/openapi/v3/apis/batch/v1',
  '/openapi/v3/apis/autoscaling/v2',
];

/** Every other type that a schema can embed is part of one of these. */
const ROOTS: (keyof (KubernetesTypes & MoreKubernetesTypes))[] = [
  'JobTemplateSpec',
  'MetricSpec',
  'PersistentVolumeClaim',
];

/** `enum` is left out, since it would refuse the values that later versions of Kubernetes add. */
const KEPT_KEYWORDS = new Set([
  'type',
  'format',
  'default',
  'required',
  'properties',
  'additionalProperties',
  'items',
  'x-kubernetes-list-type',
  'x-kubernetes-list-map-keys',
  'x-kubernetes-map-type',
]);

const ZERO_VALUES: unknown[] = ['', 0, false];

function shortName(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

/** The embeddable types by name, without descriptions, each referring to the others by name. */
export function extractTypes(documents: OpenApiDocument[]): Record<string, JsonSchema> {
  const published = new Map(
    documents
      .flatMap(({ components }) => Object.entries(components.schemas))
      .map(([name, schema]) => [shortName(name), schema]),
  );
  const wanted = new Set<string>(ROOTS);

  function convert(schema: PublishedSchema): JsonSchema {
    const kept: JsonSchema = Object.fromEntries(
      Object.entries(schema).filter(([key]) => KEPT_KEYWORDS.has(key)),
    );
    const reference = schema.$ref ?? schema.allOf?.[0]?.$ref;
    if (reference === undefined) return withoutZeroDefaults(mapSubschemas(kept, convert));
    wanted.add(shortName(reference));
    delete kept.default;
    return { ...kept, [KUBERNETES_TYPE]: shortName(reference) };
  }

  const types: [string, JsonSchema][] = [];
  for (const name of wanted) {
    if (name in ownTypes) continue;
    const schema = published.get(name);
    if (!schema) throw new Error(`The API server publishes no type named ${name}`);
    types.push([name, convert(schema)]);
  }
  return Object.fromEntries(types.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/**
 * The API server publishes Go's zero value as the default of whatever is always written: required fields,
 * items and map values. In a CRD that default would be applied, and a missing field would no longer be refused.
 */
function withoutZeroDefaults(schema: JsonSchema): JsonSchema {
  const required = schema.required?.map((field) => schema.properties?.[field]) ?? [];
  for (const inner of [...required, schema.items, schema.additionalProperties]) {
    if (inner && ZERO_VALUES.includes(inner.default)) delete inner.default;
  }
  return schema;
}
