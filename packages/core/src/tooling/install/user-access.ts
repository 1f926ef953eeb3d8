import { configMaps, isResource } from '@coxswain/sdk';
import type { Resource, AnyPlugin, Manifest } from '@coxswain/sdk';
import { OPERATOR_LABEL } from '../../base/operator-objects.ts';
import { servedVersionsOf } from '../../plugin/versions.ts';
import { workloadHistories } from '../../recovery/resource.ts';
import { grant, RBAC_GROUP, roleOf } from './rbac.ts';
import type { RoleMetadata, Subject } from './rbac.ts';
import { mergeRules, READ, ruleFor } from './rules.ts';

const WRITE = ['create', 'update', 'patch', 'delete', 'deletecollection'];
const EVERYONE: Subject = { apiGroup: RBAC_GROUP, kind: 'Group', name: 'system:authenticated' };
const labels = OPERATOR_LABEL;

function userRolesOf({ resource, companions = [], userAccess = {} }: AnyPlugin): Manifest[] {
  const { roleName = `coxswain-${resource.plural}`, platform, editRules = [] } = userAccess;
  const readable = companions
    .map(({ kind }) => kind)
    .filter((kind) => isResource(kind) && !kind.clusterScoped);
  const isScaled = servedVersionsOf(resource as Resource).some(({ scale }) => scale);
  const view = [
    ruleFor(READ, resource, 'status'),
    ...(isScaled ? [ruleFor(['get'], resource, 'scale')] : []),
    ...[resource, ...readable, workloadHistories].map((kind) => ruleFor(READ, kind)),
  ];
  const edit = [
    ...view,
    ruleFor(WRITE, resource),
    ...(isScaled ? [ruleFor(['update', 'patch'], resource, 'scale')] : []),
    ...editRules,
  ];
  const intoAdmin = {
    [`${platform?.labelDomain ?? 'rbac.coxswain.dev'}/aggregate-to-${roleName}-admin`]: 'true',
  };
  const metadataOf = (level: 'view' | 'edit' | 'admin'): RoleMetadata => ({
    name: `${roleName}-${level}`,
    labels: {
      ...labels,
      [`${RBAC_GROUP}/aggregate-to-${level}`]: 'true',
      ...(platform && { [`${platform.labelDomain}/aggregate-to-${platform.name}-${level}`]: 'true' }),
      ...(level === 'edit' && intoAdmin),
    },
  });
  return [
    roleOf(metadataOf('view'), { rules: mergeRules(view) }),
    roleOf(metadataOf('edit'), { rules: mergeRules(edit) }),
    roleOf(metadataOf('admin'), { aggregationRule: { clusterRoleSelectors: [{ matchLabels: intoAdmin }] } }),
  ];
}

function publicKindsOf({ userAccess }: AnyPlugin): Manifest[] {
  return Object.entries(userAccess?.publicKinds ?? {}).flatMap(([name, kind]) =>
    grant({ name, labels }, [ruleFor(READ, kind)], EVERYONE),
  );
}

function publicConfigMapOf({ userAccess }: AnyPlugin): Manifest[] {
  if (!userAccess?.publicConfigMap) return [];
  const { namespace, name, data } = userAccess.publicConfigMap;
  const metadata = { name, namespace, labels };
  return [
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data },
    ...grant(metadata, [{ ...ruleFor(['get'], configMaps), resourceNames: [name] }], EVERYONE),
  ];
}

/** The same in every install of the plugin, so one cluster needs them once. */
export function userAccessOf(plugin: AnyPlugin): Manifest[] {
  return [userRolesOf, publicKindsOf, publicConfigMapOf].flatMap((part) => part(plugin));
}
