import { isNotFound, type KubeClient } from '@coxswain/kube';
import type { ApiKind, KubeObject, Manifest, Resource } from '@coxswain/sdk';
import { serveAs } from '../manifests/serve-as.ts';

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

/** What the plugin would read under our CRD of an object that was listed in `version`, and the fields that it loses. */
export async function underOurCrd(
  hub: Resource,
  version: Resource,
  stored: KubeObject,
): Promise<{ object: KubeObject; fields: string[] }> {
  if (hub.installedBy === 'owner') return { object: stored, fields: [] };
  const own = await serveAs(hub, stored as unknown as Manifest, version);
  const inHub = version === hub ? { ...own, dropped: [] } : await serveAs(hub, own.object);
  return { object: inHub.object as KubeObject, fields: [...own.dropped, ...inHub.dropped] };
}
