import { isNotFound, type KubeClient } from '@coxswain/kube';
import { getPath, qualifiedPluralOf, type ApiKind, type KubeObject, type Resource } from '@coxswain/sdk';
import { normalize } from '../manifests/apply/normalize.ts';
import type { JsonSchema } from '../../plugin/json-schema.ts';

const customResourceDefinitions: ApiKind = {
  group: 'apiextensions.k8s.io',
  version: 'v1',
  kind: 'CustomResourceDefinition',
  plural: 'customresourcedefinitions',
  clusterScoped: true,
};

/** A kind that is not installed has no objects. `namespaces` is absent for all. */
export async function listStored(
  client: KubeClient,
  kind: ApiKind,
  namespaces: readonly string[] | undefined,
  { withManagedFields = false } = {},
): Promise<KubeObject[]> {
  const scopes = namespaces && !kind.clusterScoped ? namespaces : [undefined];
  try {
    const objects = (await Promise.all(scopes.map((namespace) => client.list(kind, { namespace })))).flat();
    if (!withManagedFields)
      for (const { metadata } of objects) Reflect.deleteProperty(metadata, 'managedFields');
    return objects;
  } catch (error) {
    if (isNotFound(error)) return [];
    throw error;
  }
}

/** Makes an object, in place, what the API server would serve under our CRD. Gives the fields that it loses. */
export function serveUnder(schema: JsonSchema, object: KubeObject): string[] {
  const { metadata } = object;
  // No CRD describes an object's own metadata.
  Reflect.deleteProperty(object, 'metadata');
  const dropped = normalize(schema, object).map(({ field }) => field);
  object.metadata = metadata;
  return dropped;
}

/** The API server refuses a CRD that lacks a version in which objects may still be stored. */
export async function obstacleTo(client: KubeClient, resource: Resource): Promise<string | undefined> {
  const name = qualifiedPluralOf(resource);
  const installed = await client.get(customResourceDefinitions, { name });
  const stored = (getPath(installed, ['status', 'storedVersions']) ?? []) as string[];
  const others = stored.filter((version) => version !== resource.version);
  if (others.length === 0) return undefined;
  return `the CRD ${name} may hold objects in version ${others.join(' and ')}, and ours has only ${resource.version}`;
}
