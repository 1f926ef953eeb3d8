import type { KubeObject, OwnerReference } from './wire.ts';

/** Where a kind lives in the API. `T` is the shape of its objects. */
export interface ApiKind<T extends KubeObject = KubeObject> {
  /** Empty for the core group. */
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly plural: string;
  /** Default: namespaced. */
  readonly clusterScoped?: boolean;
  /** Carries the type only; never set. */
  readonly objectType?: T;
}

/** The type of the objects of a resource, child kind or look-up. */
export type ObjectOf<Kind extends ApiKind> = NonNullable<Kind['objectType']>;

/** `batch/v1`, or `v1` for the core group. */
export function apiVersionOf(kind: ApiKind): string {
  return kind.group ? `${kind.group}/${kind.version}` : kind.version;
}

/** `jobs.batch`, `pods`: the name by which kubectl and RBAC know the kind. */
export function qualifiedPluralOf(kind: ApiKind): string {
  return kind.group ? `${kind.plural}.${kind.group}` : kind.plural;
}

/** The uid of the owner that is marked as the object's controller, if it has one. */
export function controllerUidOf(object: KubeObject): string | undefined {
  return object.metadata.ownerReferences?.find((owner) => owner.controller)?.uid;
}

/** The object's controller, if it is of this kind. */
export function controllerOfKind(object: KubeObject, kind: string): OwnerReference | undefined {
  return object.metadata.ownerReferences?.find((owner) => owner.controller && owner.kind === kind);
}
