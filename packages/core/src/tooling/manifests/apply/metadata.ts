// An object's own metadata is not described by its CRD: the API server knows it.
import { dns1123SubdomainFault, schema } from '@coxswain/sdk';
import type { Finding, Manifest } from '@coxswain/sdk';
import { mapSubschemas } from '../../../plugin/json-schema.ts';
import type { JsonSchema } from '../../../plugin/json-schema.ts';

const openObjects = schema.list(schema.partial({}, { 'x-kubernetes-preserve-unknown-fields': true }));

const metadataSchema: JsonSchema = schema.partial({
  annotations: schema.map(schema.string()),
  creationTimestamp: schema.time(),
  deletionGracePeriodSeconds: schema.int64(),
  deletionTimestamp: schema.time(),
  finalizers: schema.list(schema.string()),
  generateName: schema.string(),
  generation: schema.int64(),
  labels: schema.map(schema.string()),
  managedFields: openObjects,
  name: schema.string(),
  namespace: schema.string(),
  ownerReferences: openObjects,
  resourceVersion: schema.string(),
  selfLink: schema.string(),
  uid: schema.string(),
});

/** The schema with the fields that an object has whether or not its CRD lists them, also in an embedded one. */
export function withObjectFields(root: JsonSchema): JsonSchema {
  const inner = mapSubschemas(root, withEmbeddedObjects);
  // A CRD may bound the name.
  const properties = { ...metadataSchema.properties, ...inner.properties?.metadata?.properties };
  const typeFields = { apiVersion: { type: 'string' }, kind: { type: 'string' } };
  return {
    ...inner,
    properties: { ...typeFields, ...inner.properties, metadata: { type: 'object', properties } },
  };
}

function withEmbeddedObjects(part: JsonSchema): JsonSchema {
  if (!part['x-kubernetes-embedded-resource']) return mapSubschemas(part, withEmbeddedObjects);
  return {
    ...withObjectFields(part),
    required: [...new Set(['apiVersion', 'kind', ...(part.required ?? [])])],
  };
}

/** The API server keeps 58 characters of `generateName` and adds five random ones before it checks the name. */
export function withGeneratedName(object: Partial<Manifest>): Partial<Manifest> {
  const { name, generateName } = object.metadata ?? {};
  if (name || !generateName) return object;
  return { ...object, metadata: { ...object.metadata, name: `${generateName.slice(0, 58)}xxxxx` } };
}

export function checkName(object: Partial<Manifest>): Finding[] {
  const name = withGeneratedName(object).metadata?.name;
  if (!name)
    return [{ type: 'Required', field: 'metadata.name', message: 'name or generateName is required' }];
  const message = dns1123SubdomainFault(name);
  return message === undefined ? [] : [{ type: 'Invalid', field: 'metadata.name', message }];
}
