import type { ApiKind } from './api-kind.ts';
import type { Infer, Keywords, Schema } from './schema.ts';
import type { KubeObject, Manifest } from './wire.ts';

/** A column of `kubectl get`. */
export interface Column {
  name: string;
  type: 'string' | 'integer' | 'number' | 'boolean' | 'date';
  jsonPath: string;
  description?: string;
  priority?: number;
}

/** The `scale` subresource, as a CRD spells it. `kubectl scale` and a HorizontalPodAutoscaler use it. */
export interface Scale {
  /** The integer that is set, such as `.spec.replicas`. */
  specReplicasPath: string;
  /** The integer that says how many there are, such as `.status.replicas`. */
  statusReplicasPath: string;
  /** A string that selects the pods, such as `.status.selector`. An autoscaler needs it. */
  labelSelectorPath?: string;
}

/** A custom resource that a plugin ships. Its CRD is generated from this, unless it was made from one. */
export interface Resource<T extends KubeObject = KubeObject> extends ApiKind<T> {
  readonly description?: string;
  readonly shortNames?: readonly string[];
  /** The groups that `kubectl get` lists it in, such as `all`. */
  readonly categories?: readonly string[];
  readonly spec: Schema;
  /** Absent for a kind that has no status subresource. */
  readonly status?: Schema;
  /** Keywords for the root of the schema, such as rules on `metadata.name`. */
  readonly root?: Keywords & { required?: string[] };
  /** Default: Kubernetes shows `Age` alone. */
  readonly columns?: readonly Column[];
  readonly scale?: Scale;
  /** Set by `resourceFromCrd`: the CRD, which is shipped in place of a generated one. */
  readonly crd?: Manifest;
  /** With `owner`, no install holds the CRD. Default: `plugin`. */
  readonly installedBy?: 'plugin' | 'owner';
}

interface ResourceDeclaration<Spec extends Schema, Status extends Schema> extends Omit<
  Resource,
  'spec' | 'status' | 'plural' | 'objectType' | 'crd'
> {
  /** Default: the kind in lower case, with an `s`. */
  readonly plural?: string;
  readonly spec: Spec;
  readonly status?: Status;
}

/**
 * The type says that `spec` is present. The API server insists on that only where `root.required` does;
 * otherwise the core hands a plugin `{}` in its place.
 */
export function defineResource<Spec extends Schema, Status extends Schema = never>(
  declaration: ResourceDeclaration<Spec, Status>,
): Resource<KubeObject & { spec: Infer<Spec>; status?: Infer<Status> }> {
  return { ...declaration, plural: declaration.plural ?? `${declaration.kind?.toLowerCase()}s` };
}

/** Whether a kind came from `defineResource` or `resourceFromCrd`, and so has a schema. */
export function isResource(kind: ApiKind): kind is Resource {
  return 'spec' in kind;
}
