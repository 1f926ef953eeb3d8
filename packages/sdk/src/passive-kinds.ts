// None of these kinds runs a pod, so a suspension leaves them alone.
import type { ChildKind } from './child-kind.ts';
import type {
  HorizontalPodAutoscaler,
  NetworkPolicy,
  PodDisruptionBudget,
  ResourceClaimTemplate,
  Role,
  RoleBinding,
  ServiceAccount,
} from './wire.ts';

/** ServiceAccounts, as a child kind. List one before the children whose pods run as it. */
export const serviceAccounts: ChildKind<ServiceAccount> = {
  group: '',
  version: 'v1',
  kind: 'ServiceAccount',
  plural: 'serviceaccounts',
};

/** Roles, as a child kind. The operator can only grant what it holds, so list the rules in `permissions` too. */
export const roles: ChildKind<Role> = {
  group: 'rbac.authorization.k8s.io',
  version: 'v1',
  kind: 'Role',
  plural: 'roles',
};

/**
 * RoleBindings, as a child kind. List one after its Role, whose rules the operator must hold. `roleRef` cannot
 * change, so mark a binding `outdated` to point it elsewhere.
 */
export const roleBindings: ChildKind<RoleBinding> = {
  group: 'rbac.authorization.k8s.io',
  version: 'v1',
  kind: 'RoleBinding',
  plural: 'rolebindings',
};

/** NetworkPolicies, as a child kind. List one before the children whose pods it guards. */
export const networkPolicies: ChildKind<NetworkPolicy> = {
  group: 'networking.k8s.io',
  version: 'v1',
  kind: 'NetworkPolicy',
  plural: 'networkpolicies',
};

/** HorizontalPodAutoscalers, as a child kind. One leaves a target alone that is scaled to zero. */
export const horizontalPodAutoscalers: ChildKind<HorizontalPodAutoscaler> = {
  group: 'autoscaling',
  version: 'v2',
  kind: 'HorizontalPodAutoscaler',
  plural: 'horizontalpodautoscalers',
};

/** PodDisruptionBudgets, as a child kind. One limits evictions, and does not hold up a suspension. */
export const podDisruptionBudgets: ChildKind<PodDisruptionBudget> = {
  group: 'policy',
  version: 'v1',
  kind: 'PodDisruptionBudget',
  plural: 'poddisruptionbudgets',
};

/**
 * ResourceClaimTemplates, as a child kind. `spec` cannot change, so mark a template `outdated` or give the new one
 * another name. Kubernetes serves them from 1.34; before that, only a workload that asks for one has a problem.
 */
export const resourceClaimTemplates: ChildKind<ResourceClaimTemplate> = {
  group: 'resource.k8s.io',
  version: 'v1',
  kind: 'ResourceClaimTemplate',
  plural: 'resourceclaimtemplates',
  optional: true,
};
