import { randomUUID } from 'node:crypto';
import type { KubeClient } from '@coxswain/kube';
import {
  getPath,
  isConditionTrue,
  type Condition,
  type AnyPlugin,
  type ApiKind,
  type Manifest,
  type Resource,
} from '@coxswain/sdk';
import { isResource, type CrdSpec } from '@coxswain/sdk/internal';
import { createIfMissing } from './ensure.ts';
import { eventually } from './eventually.ts';
import { customResourceDefinitions } from './kinds.ts';

/** Stands in for another project's CRD, and keeps any field. `specFields` has schemas for those that need a rule. */
export function minimalCrd(
  { group, version, kind, plural, clusterScoped }: ApiKind,
  specFields: Record<string, object> = {},
): Manifest {
  const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const schema = { openAPIV3Schema: { ...open, properties: { spec: { ...open, properties: specFields } } } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: clusterScoped ? 'Cluster' : 'Namespaced',
      names: { kind, plural },
      versions: [{ name: version, served: true, storage: true, schema }],
    },
  };
}

/** Installs those that are missing and waits until all are served. Says whether any was new. */
export async function installCrds(
  client: KubeClient,
  sources: readonly (AnyPlugin | Manifest)[],
): Promise<boolean> {
  const plugins = sources.filter(isPlugin);
  const crds = [
    ...sources.filter((source): source is Manifest => !isPlugin(source)),
    ...(plugins.length > 0 ? await crdsForTests(plugins) : []),
  ];
  return (await Promise.all(crds.map((crd) => installCrd(client, crd)))).includes(true);
}

/** Also the history's, and those that an install leaves to their owner, since no owner is there to install them. */
async function crdsForTests(plugins: readonly AnyPlugin[]): Promise<Manifest[]> {
  const { crdOf, crdsOf } = await import('@coxswain/core');
  const { workloadHistories } = await import('@coxswain/core/internal');
  const ofOwners = plugins.flatMap(resourcesOf).filter(({ installedBy }) => installedBy === 'owner');
  return [...(await crdsOf(plugins)), ...(await Promise.all([...ofOwners, workloadHistories].map(crdOf)))];
}

/** The kinds of a plugin that have a CRD. */
export function resourcesOf({ resource, companions = [] }: AnyPlugin): Resource[] {
  return [resource, ...companions.map(({ kind }) => kind)].filter(isResource);
}

function isPlugin(source: AnyPlugin | Manifest): source is AnyPlugin {
  return 'contractVersion' in source;
}

async function installCrd(client: KubeClient, crd: Manifest): Promise<boolean> {
  // Reading first spares the API server the validation of a large schema that it would then refuse.
  const stored = await client.get(
    customResourceDefinitions,
    { name: crd.metadata.name ?? '' },
    { metadataOnly: true },
  );
  const isNew = !stored && (await createIfMissing(client, customResourceDefinitions, crd));
  const { group, names, versions, conversion } = crd.spec as CrdSpec;
  const path = `/apis/${group}/${versions.find(({ served }) => served)?.name}`;
  await eventually(async () => {
    const resources = getPath(await client.request({ path }), ['resources']) as { name: string }[];
    if (!resources.some(({ name }) => name === names.plural))
      throw new Error(`${path} lacks ${names.plural}`);
    // The objects of an earlier test may need a conversion, and no operator may be there yet to make it.
    if (!isNew && conversion?.strategy === 'Webhook') return;
    await client.request({ path: `${path}/${names.plural}`, query: { limit: 1 } });
  });
  return isNew;
}

/**
 * Resolves once the API server acts on every CRD as it is stored now. It follows them through a watch, so when it
 * has established one that was made last, it has seen every change before it.
 */
export async function crdsApplied(client: KubeClient): Promise<void> {
  const group = `${randomUUID()}.coxswain.dev`;
  const marker = minimalCrd({ group, version: 'v1', kind: 'Marker', plural: 'markers' });
  // Served, it would be discovered, and the garbage collector would try to watch it.
  for (const version of (marker.spec as CrdSpec).versions) version.served = false;
  const { metadata } = await client.create(customResourceDefinitions, marker);
  await eventually(async () => {
    const stored = await client.get(customResourceDefinitions, metadata);
    return isConditionTrue(
      getPath(stored, ['status', 'conditions']) as Condition[] | undefined,
      'Established',
    );
  });
  await client.delete(customResourceDefinitions, metadata, { propagation: 'Background' });
}
