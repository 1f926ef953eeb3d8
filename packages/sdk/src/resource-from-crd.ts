import { clone, getPath, isJsonObject } from './json.ts';
import type { Column, Resource, Scale } from './resource.ts';
import type { Schema } from './schema.ts';
import type { KubeObject, Manifest } from './wire.ts';

/** One entry of a CRD's `spec.versions`. */
export interface CrdVersion {
  name: string;
  served: boolean;
  storage: boolean;
  deprecated?: boolean;
  deprecationWarning?: string;
  schema?: { openAPIV3Schema?: { description?: string; properties?: Record<string, Schema> } };
  subresources?: { status?: object; scale?: Scale };
  additionalPrinterColumns?: Column[];
  selectableFields?: { jsonPath: string }[];
}

/** The `spec` of a CustomResourceDefinition. */
export interface CrdSpec {
  group: string;
  scope: string;
  names: { kind: string; plural: string; singular?: string; shortNames?: string[]; categories?: string[] };
  versions: CrdVersion[];
  conversion?: { strategy: string; webhook?: { clientConfig?: object; conversionReviewVersions?: string[] } };
}

const API_VERSION = 'apiextensions.k8s.io/v1';
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const TEXT_FIELDS = ['metadata.name', 'spec.group', 'spec.scope', 'spec.names.kind', 'spec.names.plural'];

function shapeFault(crd: unknown): string | undefined {
  if (getPath(crd, ['kind']) !== 'CustomResourceDefinition')
    return 'kind: is not CustomResourceDefinition; give one whole CRD, parsed into an object';
  if (getPath(crd, ['apiVersion']) !== API_VERSION)
    return `apiVersion: is not ${API_VERSION}; kubectl get crd NAME -o json gives that form`;
  const missing = TEXT_FIELDS.find((field) => typeof getPath(crd, field.split('.')) !== 'string');
  if (missing) return `${missing}: is missing; give the whole CRD`;
  const versions = getPath(crd, ['spec', 'versions']);
  if (!Array.isArray(versions) || versions.length === 0) return 'spec.versions: is empty; list at least one';
  const index = versions.findIndex(
    (entry) =>
      typeof getPath(entry, ['name']) !== 'string' ||
      !isJsonObject(getPath(entry, ['schema', 'openAPIV3Schema'])),
  );
  return index < 0 ? undefined : `spec.versions[${index}]: needs a name and a schema.openAPIV3Schema`;
}

/** What was injected in one cluster is wrong in another, and in that one after a rotation. */
function withoutCaBundle(spec: unknown): unknown {
  const copy = clone(spec);
  const clientConfig = getPath(copy, ['conversion', 'webhook', 'clientConfig']);
  if (isJsonObject(clientConfig)) delete clientConfig.caBundle;
  return copy;
}

/** A CRD that was read from a cluster has a uid and a status, with which no other cluster would take it. */
function asManifest({ apiVersion, kind, metadata, spec }: Manifest): Manifest {
  const { name, labels } = metadata;
  const annotations = Object.entries(metadata.annotations ?? {}).filter(([key]) => key !== LAST_APPLIED);
  return {
    apiVersion,
    kind,
    metadata: {
      ...(annotations.length > 0 && { annotations: Object.fromEntries(annotations) }),
      ...(labels && { labels }),
      name,
    },
    spec: metadata.uid ? withoutCaBundle(spec) : spec,
  };
}

/**
 * The resource of an existing CustomResourceDefinition. `T` is the type of its objects in the chosen version,
 * and is taken on trust. The CRD is shipped as it is, with every version, subresource and column.
 */
export function resourceFromCrd<
  T extends KubeObject = KubeObject & { spec: Record<string, unknown>; status?: Record<string, unknown> },
>(
  crd: object,
  options: {
    /** The version that the plugin reads and writes. Default: the storage version. */
    version?: string;
    /** With `owner`, no install holds the CRD; the testkit still installs it. Default: `plugin`. */
    installedBy?: 'plugin' | 'owner';
  } = {},
): Resource<T> {
  const name = getPath(crd, ['metadata', 'name']);
  const subject = typeof name === 'string' ? `resourceFromCrd(${JSON.stringify(name)})` : 'resourceFromCrd()';
  const { version, installedBy = 'plugin' } = options;
  const fault = ['plugin', 'owner'].includes(installedBy)
    ? shapeFault(crd)
    : `installedBy: must be 'plugin' or 'owner', not ${JSON.stringify(installedBy)}`;
  if (fault) throw new Error(`${subject}: ${fault}`);

  const manifest = asManifest(crd as Manifest);
  const { group, scope, names, versions } = manifest.spec as CrdSpec;
  const served = versions.filter((entry) => entry.served);
  const chosen = served.find((entry) => (version === undefined ? entry.storage : entry.name === version));
  if (!chosen) {
    const wanted = version === undefined ? 'a storage version' : JSON.stringify(version);
    const choices = served.map((entry) => JSON.stringify(entry.name)).join(', ');
    const fix = choices ? `choose from ${choices}` : 'set served: true on one';
    throw new Error(`${subject}: version: the CRD does not serve ${wanted}; ${fix}`);
  }

  const { description, properties } = chosen.schema?.openAPIV3Schema ?? {};
  const objectAt = (field: string): Schema => ({ type: 'object', ...properties?.[field] }) as Schema;
  return {
    group,
    version: chosen.name,
    kind: names.kind,
    plural: names.plural,
    clusterScoped: scope === 'Cluster',
    description,
    shortNames: names.shortNames,
    categories: names.categories,
    spec: objectAt('spec'),
    status: chosen.subresources?.status && objectAt('status'),
    scale: chosen.subresources?.scale,
    columns: chosen.additionalPrinterColumns,
    crd: manifest,
    installedBy,
  };
}
