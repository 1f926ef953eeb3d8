import { clone, qualifiedPluralOf } from '@coxswain/sdk';
import type { AnyPlugin, Manifest, Resource } from '@coxswain/sdk';
import { resourcesOf } from '../../plugin/crd.ts';
import { resolveSchema } from './resolve.ts';

/** The CRDs that these plugins ship: each one's own resource, then its companions. A shared one comes once. */
export function crdsOf(plugins: readonly AnyPlugin[]): Promise<Manifest[]> {
  const resources = plugins.flatMap(resourcesOf).filter(({ installedBy }) => installedBy !== 'owner');
  const byName = new Map(resources.map((resource) => [qualifiedPluralOf(resource), resource]));
  return Promise.all(byName.values().map(crdOf));
}

export async function crdOf(resource: Resource): Promise<Manifest> {
  if (resource.crd) return clone(resource.crd);
  const { group, version, kind, plural, shortNames, categories, columns, status, scale } = resource;
  return clone({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: qualifiedPluralOf(resource) },
    spec: {
      group,
      names: { kind, listKind: `${kind}List`, plural, singular: kind.toLowerCase(), shortNames, categories },
      scope: resource.clusterScoped ? 'Cluster' : 'Namespaced',
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          subresources: (status ?? scale) && { status: status && {}, scale },
          additionalPrinterColumns: columns,
          schema: { openAPIV3Schema: await resolveSchema(resource) },
        },
      ],
    },
  });
}
