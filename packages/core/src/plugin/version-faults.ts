import { qualifiedPluralOf } from '@coxswain/sdk';
import type { AnyPlugin, OtherVersion, Resource } from '@coxswain/sdk';
import type { CrdSpec } from '@coxswain/sdk/internal';
import { resourcesOf, versionNamesOf } from './crd.ts';

const SET_BY_A_CRD = ['storage', 'served', 'deprecationWarning'] as const;

function faultInOne(hub: Resource, other: OtherVersion): string | undefined {
  const { resource } = other;
  const differing = (['group', 'kind', 'plural'] as const).find((field) => resource[field] !== hub[field]);
  if (differing)
    return `has another ${differing} than ${hub.version}; give both ${JSON.stringify(hub[differing])}`;
  if (!resource.clusterScoped !== !hub.clusterScoped)
    return `has another scope than ${hub.version}; give both the same clusterScoped`;
  if (resource.otherVersions?.length) return `has versions of its own; add each to ${hub.version} instead`;
  if (hub.status && !resource.status)
    return `has no status, so a write in that version would lose it; give it one, as ${hub.version} has`;
  if (!hub.crd) return undefined;
  if (!versionNamesOf(hub).includes(resource.version)) return 'is not in the CRD; add it there';
  const field = SET_BY_A_CRD.find((each) => other[each] !== undefined);
  return field && `cannot have ${field}, since the CRD is shipped as it is; set that in the CRD`;
}

/** The first fault in what `withVersion` added to a resource. */
export function versionsFault(hub: Resource): string | undefined {
  const { otherVersions = [], crd } = hub;
  if (otherVersions.length === 0) return undefined;
  if (hub.installedBy === 'owner') {
    return (
      "installedBy: 'owner' cannot go with withVersion(), since the operator would overwrite the owner's " +
      'spec.conversion; remove withVersion() and let the owner convert, or remove installedBy'
    );
  }
  const names = [hub.version];
  for (const other of otherVersions) {
    const { version } = other.resource;
    const fault = names.includes(version)
      ? 'is given twice; give each version a name of its own'
      : faultInOne(hub, other);
    if (fault) return `the version ${version} ${fault}`;
    names.push(version);
  }
  const stored = otherVersions.filter(({ storage }) => storage).map(({ resource }) => resource.version);
  if (stored.length > 1) return `${stored.join(' and ')} each say storage: true; keep it on one`;
  const lacking = (crd?.spec as CrdSpec | undefined)?.versions.find(
    ({ name, served, storage }) => (served || storage) && !names.includes(name),
  );
  return lacking && `the CRD's version ${lacking.name} has no conversion; add one with withVersion()`;
}

function holds(resource: Resource, other: Resource): boolean {
  return new Set(versionNamesOf(other)).isSubsetOf(new Set(versionNamesOf(resource)));
}

/** A kind has one CRD, so of two versions that are declared apart, one would be lost. */
export function clashingVersionsFault(plugins: readonly AnyPlugin[]): string | undefined {
  for (const [name, resources] of Map.groupBy(plugins.flatMap(resourcesOf), qualifiedPluralOf)) {
    if (resources.some((resource) => resources.every((other) => holds(resource, other)))) continue;
    const versions = [...new Set(resources.map(({ version }) => version))].join(' and ');
    return (
      `${name} is declared apart as ${versions}, and one would replace the other in its CRD; ` +
      'take the second out of companions, and add it with withVersion(resource, other, { toHub, fromHub })'
    );
  }
  return undefined;
}
