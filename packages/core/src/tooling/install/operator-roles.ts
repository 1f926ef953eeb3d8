import type { Manifest } from '@coxswain/sdk';
import { processPermissionsOf } from '../../manager/permissions.ts';
import type { Permission } from '../../manager/permissions.ts';
import type { Installation } from './installation.ts';
import { admissionNeedsOf, controllerNeedsOf, recoveryNeedsOf } from './plugin-needs.ts';
import { grant } from './rbac.ts';
import { mergeRules } from './rules.ts';

function pluginPermissionsOf({ config }: Installation): Permission[] {
  return config.plugins
    .flatMap(({ active, hasController, webhooks }) => [
      ...(hasController ? [...controllerNeedsOf(active), ...recoveryNeedsOf(config.recovery)] : []),
      ...(webhooks.length > 0 ? admissionNeedsOf(active) : []),
    ])
    .flatMap(({ rule, isNamespaced }) =>
      isNamespaced && config.namespaces
        ? config.namespaces.map((namespace) => ({ ...rule, namespace }))
        : [rule],
    );
}

/** The operator's account, with a ClusterRole and a Role in each namespace where it needs more. */
export function operatorRolesOf(installation: Installation): Manifest[] {
  const { name, labels, metadata, options, config } = installation;
  const permissions = [...processPermissionsOf(options), ...pluginPermissionsOf(installation)];
  const account = { kind: 'ServiceAccount', name, namespace: config.namespace } as const;
  const roles = Map.groupBy(permissions, ({ namespace }) => namespace)
    .entries()
    .flatMap(([namespace, rules]) =>
      grant({ name: `${name}-operator`, namespace, labels }, mergeRules(rules), account),
    );
  return [{ apiVersion: 'v1', kind: 'ServiceAccount', metadata }, ...roles];
}
