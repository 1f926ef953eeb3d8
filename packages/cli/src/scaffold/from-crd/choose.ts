import { groupFault, kindFault, workloadHistories } from '@coxswain/core/internal';
import { dns1035LabelFault, getPath, qualifiedPluralOf, resourceFromCrd } from '@coxswain/sdk';
import type { Manifest, Resource } from '@coxswain/sdk';
import { readObjects } from '../../files/objects.ts';
import type { SourceObject } from '../../files/objects.ts';
import { describePlace } from '../../files/remark.ts';
import type { Remark } from '../../files/remark.ts';
import { CrdFault, shapeOf } from './shape.ts';
import type { Shape } from './shape.ts';

export interface CrdChoice {
  fromCrd: string;
  kind?: string;
  group?: string;
  crdVersion?: string;
  installedBy?: 'plugin' | 'owner';
}

export interface ChosenCrd {
  resource: Resource;
  /** The schema of the chosen version. */
  root: Shape;
  warnings: string[];
}

const MAX_LISTED = 20;

const kindOf = (crd: Manifest): unknown => getPath(crd, ['spec', 'names', 'kind']);
const groupOf = (crd: Manifest): unknown => getPath(crd, ['spec', 'group']);
const describeRemark = (remark: Remark): string => `${describePlace(remark)}: ${remark.message}`;

function listed(names: readonly string[]): string {
  const more = names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : '';
  return names.slice(0, MAX_LISTED).join(', ') + more;
}

function titleOf({ manifest }: SourceObject): string {
  const [kind, group] = [kindOf(manifest), groupOf(manifest)];
  return typeof kind === 'string' && typeof group === 'string'
    ? `${kind} in ${group}`
    : 'one without a kind or group';
}

function chooseAmong(
  objects: readonly SourceObject[],
  { fromCrd: file, kind, group }: CrdChoice,
): SourceObject {
  const crds = objects.filter(({ manifest }) => manifest.kind === 'CustomResourceDefinition');
  if (crds.length === 0) {
    const kinds = [...new Set(objects.map(({ manifest }) => manifest.kind))];
    const found = kinds.length > 0 ? `, only ${listed(kinds)}` : '';
    throw new Error(
      `${file} holds no CustomResourceDefinition${found}; kubectl get crd NAME -o yaml prints one`,
    );
  }
  // `manifests --crds` prints the operator's own CRD beside a plugin's.
  const others = crds.filter(
    ({ manifest }) => manifest.metadata?.name !== qualifiedPluralOf(workloadHistories),
  );
  const matches = (kind === undefined && others.length > 0 ? others : crds).filter(
    ({ manifest }) =>
      (kind === undefined || kind.toLowerCase() === String(kindOf(manifest)).toLowerCase()) &&
      (group === undefined || group === groupOf(manifest)),
  );
  const titles = [...new Set(matches.map(titleOf))];
  if (titles.length > 1)
    throw new Error(
      `${file} holds several CRDs; choose with --kind, and --group if need be: ${listed(titles)}`,
    );
  // As with kubectl apply, the later of two copies counts.
  const chosen = matches.at(-1);
  if (chosen) return chosen;
  const flags = Object.entries({ kind, group }).flatMap(([flag, value]) =>
    value === undefined ? [] : `--${flag} ${JSON.stringify(value)}`,
  );
  throw new Error(`no CRD in ${file} has ${flags.join(' and ')}; it holds ${listed(crds.map(titleOf))}`);
}

/** These go into source, file names and commands as they are. */
function checkNames({ group, kind, plural, version }: Resource, versionField: string): void {
  for (const [field, name, faultOf] of [
    ['spec.group', group, groupFault],
    ['spec.names.kind', kind, kindFault],
    ['spec.names.plural', plural, dns1035LabelFault],
    [`${versionField}.name`, version, dns1035LabelFault],
  ] as const) {
    const fault = faultOf(name);
    if (fault) throw new CrdFault(field, `${JSON.stringify(name)} cannot be used: ${fault}`);
  }
}

function read(crd: Manifest, { crdVersion, installedBy }: CrdChoice): Omit<ChosenCrd, 'warnings'> {
  const resource = resourceFromCrd(crd, { version: crdVersion, installedBy });
  if (!resource.clusterScoped && getPath(crd, ['spec', 'scope']) !== 'Namespaced')
    throw new CrdFault('spec.scope', 'must be Namespaced or Cluster');
  const versions = getPath(crd, ['spec', 'versions']) as { name: string }[];
  const index = versions.findIndex(({ name }) => name === resource.version);
  checkNames(resource, `spec.versions[${index}]`);
  const schema = getPath(versions[index], ['schema', 'openAPIV3Schema']);
  return { resource, root: shapeOf(schema, `spec.versions[${index}].schema.openAPIV3Schema`) };
}

/** The one CRD of a file, a folder or standard input that the flags stand for. */
export async function chooseCrd(choice: CrdChoice): Promise<ChosenCrd> {
  const remarks: Remark[] = [];
  const objects = await readObjects([choice.fromCrd], { remarks });
  const unread = remarks.find(({ severity }) => severity === 'error');
  if (unread) throw new Error(describeRemark(unread));

  const { manifest, placeOf } = chooseAmong(objects, choice);
  try {
    return { ...read(manifest, choice), warnings: remarks.map(describeRemark) };
  } catch (error) {
    // The sdk words its faults for whoever calls it, and here that is a flag or the file.
    const message = (error as Error).message
      .replace(/^resourceFromCrd\((?:"(?:[^"\\]|\\.)*")?\): /, '')
      .replace(/^version:/, '--crd-version:');
    const place = placeOf(error instanceof CrdFault ? error.field : message.split(':', 1).join());
    throw new Error(`${describePlace(place)}: ${message}`, { cause: error });
  }
}
