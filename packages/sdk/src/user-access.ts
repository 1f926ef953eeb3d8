import type { ApiKind } from './api-kind.ts';
import type { StringMap } from './wire.ts';

/** An RBAC rule. */
export interface PolicyRule {
  apiGroups: string[];
  resources: string[];
  resourceNames?: string[];
  verbs: string[];
}

/** A rule that a plugin asks for the operator's account. */
export interface Permission extends PolicyRule {
  /** Granted across the cluster even if the operator serves only some namespaces, as Nodes need. */
  clusterScoped?: boolean;
}

/**
 * What an install gives a kind's users. Every plugin gets view, edit and admin ClusterRoles for its resource,
 * which aggregate into those of Kubernetes; its namespaced companion resources are read-only in them.
 */
export interface UserAccess {
  /** Starts the names of the three roles. Default: `coxswain-<plural>`. */
  roleName?: string;
  /** The roles also carry the label `<labelDomain>/aggregate-to-<name>-<view|edit|admin>`. */
  platform?: { name: string; labelDomain: string };
  /** More rules for the edit role. */
  editRules?: readonly PolicyRule[];
  /** Kinds that every authenticated user may read, by the name of the ClusterRole that says so. */
  publicKinds?: Readonly<Record<string, ApiKind>>;
  /** A ConfigMap that every authenticated user may read, for client libraries. */
  publicConfigMap?: { namespace: string; name: string; data: StringMap };
}
