import { isResource, type CrdSpec, type CrdVersion } from '@coxswain/sdk/internal';
import type { AnyPlugin, Resource } from '@coxswain/sdk';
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
  return givenVersionOf(resource)?.schema?.openAPIV3Schema as JsonSchema | undefined;
}
