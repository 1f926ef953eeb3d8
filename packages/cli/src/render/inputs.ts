import { describeUnknown, type OfflinePlugins } from '@coxswain/core/internal';
import { apiVersionOf, clone, dns1123LabelFault, getPath, isJsonObject } from '@coxswain/sdk';
import type { Finding, Manifest } from '@coxswain/sdk';
import type { SourceObject } from '../files/objects.ts';

export interface Namespaces {
  /** From `--namespace`. An object that names another is refused, as kubectl refuses it. */
  required?: string;
  fallback: string;
}

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const SET_BY_THE_SERVER = [
  ...['uid', 'resourceVersion', 'generation', 'creationTimestamp', 'selfLink', 'managedFields'],
  ...['deletionTimestamp', 'deletionGracePeriodSeconds'],
];

/** An export of a whole namespace holds children beside their workloads. They are rendered afresh. */
export function withoutExportedChildren(
  sources: readonly SourceObject[],
  plugins: OfflinePlugins,
): SourceObject[] {
  const workloads = sources.filter(({ manifest }) => plugins.reconcilerOf(manifest));
  const uids = new Set<unknown>(workloads.flatMap(({ manifest }) => manifest.metadata.uid ?? []));
  return sources.filter(({ manifest: { metadata } }) => {
    const owners: unknown[] = Array.isArray(metadata.ownerReferences) ? metadata.ownerReferences : [];
    return !owners.some((owner) => getPath(owner, ['controller']) && uids.has(getPath(owner, ['uid'])));
  });
}

/** The object as a client would send it to be created, even if it was saved from a cluster. */
export function asNew(manifest: Manifest, plugins: OfflinePlugins, namespaces: Namespaces): Manifest {
  const resource = plugins.resourceOf(manifest);
  const metadata = clone(manifest.metadata);
  if (isJsonObject(metadata.annotations)) {
    Reflect.deleteProperty(metadata.annotations, LAST_APPLIED);
    if (Object.keys(metadata.annotations).length === 0) delete metadata.annotations;
  }
  for (const field of SET_BY_THE_SERVER) Reflect.deleteProperty(metadata, field);
  if (resource?.clusterScoped) delete metadata.namespace;
  else if ((metadata.namespace ?? '') === '') metadata.namespace = namespaces.required ?? namespaces.fallback;
  return { ...manifest, metadata, ...(resource && { status: undefined }) };
}

export function checkNamespace({ metadata: { namespace } }: Manifest, { required }: Namespaces): Finding[] {
  if (typeof namespace !== 'string') return [];
  const message =
    required !== undefined && namespace !== required
      ? `is ${namespace}, but --namespace says ${required}`
      : dns1123LabelFault(namespace);
  return message === undefined ? [] : [{ type: 'Invalid', field: 'metadata.namespace', message }];
}

/** A slip in `kind` or `apiVersion` would turn a workload into look-up material, and so pass unchecked. */
export function checkType({ apiVersion, kind }: Manifest, { resources }: OfflinePlugins): Finding[] {
  const letters = kind.normalize('NFKC').replace(/\W/g, '').toLowerCase();
  const meant = resources.find((each) => [each.kind.toLowerCase(), each.plural].includes(letters));
  if (meant && meant.kind !== kind)
    return [{ type: 'Invalid', field: 'kind', message: `must be ${meant.kind}` }];
  if (meant) return [{ type: 'Invalid', field: 'apiVersion', message: `must be ${apiVersionOf(meant)}` }];
  const siblings = resources.filter((each) => apiVersionOf(each) === apiVersion).map((each) => each.kind);
  if (siblings.length === 0) return [];
  return [{ type: 'Warning', field: 'kind', message: describeUnknown('kind', kind, siblings) }];
}

/** What to say at the first of `count` objects of one kind, none of which a plugin reconciles or ships. */
export function checkSkipped(first: Manifest, count: number, plugins: OfflinePlugins): Finding[] {
  if (plugins.isLookedUp(first)) return [];
  const others = count === 1 ? '' : count === 2 ? ', as is 1 more' : `, as are ${count - 1} more`;
  const message = `is skipped${others}: no plugin knows ${first.kind} in ${first.apiVersion}; --plugin adds kinds`;
  return [{ type: 'Warning', field: '', message }];
}
