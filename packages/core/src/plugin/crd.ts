import { isResource, type CrdSpec, type CrdVersion } from '@coxswain/sdk/internal';
import { qualifiedPluralOf } from '@coxswain/sdk';
import type { AnyPlugin, ApiKind, KubeObject, Resource } from '@coxswain/sdk';
import type { JsonSchema } from './json-schema.ts';

/** The kinds of a plugin that have a CRD: its own, then its companions. */
export function resourcesOf({ resource, companions = [] }: AnyPlugin): Resource[] {
  return [resource, ...companions.map(({ kind }) => kind)].filter(isResource);
}

/** What the CRD that a resource was made from says of the resource's version. */
export function givenVersionOf({ crd, version }: Resource): CrdVersion | undefined {
  return (crd?.spec as CrdSpec | undefined)?.versions.find(({ name }) => name === version);
}

/** The schema of a whole object, for a resource that was made from a CRD. */
export function givenSchemaOf(resource: Resource): JsonSchema | undefined {
  return givenVersionOf(resource)?.schema?.openAPIV3Schema;
}

/** Every version that the resource's CRD has. */
export function versionNamesOf({ crd, version, otherVersions = [] }: Resource): string[] {
  if (crd) return (crd.spec as CrdSpec).versions.map(({ name }) => name);
  return [version, ...otherVersions.map(({ resource }) => resource.version)];
}

/** One resource for each CRD. Of a kind that several name, it is the one that says most of its versions. */
export function distinctResources(resources: readonly Resource[]): Resource[] {
  const weightOf = (resource: Resource): number =>
    versionNamesOf(resource).length + (resource.otherVersions?.length ?? 0);
  return [...Map.groupBy(resources, qualifiedPluralOf).values()].map((namesakes) =>
    namesakes.reduce((best, each) => (weightOf(each) < weightOf(best) ? best : each)),
  );
}

export const customResourceDefinitions: ApiKind<
  KubeObject & { spec: CrdSpec; status?: { storedVersions?: string[] } }
> = {
  group: 'apiextensions.k8s.io',
  version: 'v1',
  kind: 'CustomResourceDefinition',
  plural: 'customresourcedefinitions',
  clusterScoped: true,
};
