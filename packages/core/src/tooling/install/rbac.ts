import type { Manifest, PolicyRule, StringMap } from '@coxswain/sdk';

export const RBAC_GROUP = 'rbac.authorization.k8s.io';

export interface RoleMetadata {
  name: string;
  /** Absent for a ClusterRole. */
  namespace?: string;
  labels?: StringMap;
}

export interface Subject {
  kind: 'ServiceAccount' | 'Group';
  name: string;
  namespace?: string;
  apiGroup?: string;
}

export function roleOf(
  metadata: RoleMetadata,
  body: { rules: PolicyRule[] } | { aggregationRule: object },
): Manifest {
  const kind = metadata.namespace === undefined ? 'ClusterRole' : 'Role';
  return { apiVersion: `${RBAC_GROUP}/v1`, kind, metadata, ...body };
}

/** A role, and a binding of the same name. */
export function grant(metadata: RoleMetadata, rules: PolicyRule[], subject: Subject): Manifest[] {
  const role = roleOf(metadata, { rules });
  const binding = {
    apiVersion: role.apiVersion,
    kind: `${role.kind}Binding`,
    metadata,
    roleRef: { apiGroup: RBAC_GROUP, kind: role.kind, name: metadata.name },
    subjects: [subject],
  };
  return [role, binding];
}
