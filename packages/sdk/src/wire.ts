import type * as models from '@kubernetes/client-node';

/** client-node renames the fields whose names are reserved words or no identifiers. */
interface WireNames {
  _continue: 'continue';
  _default: 'default';
  _enum: 'enum';
  _from: 'from';
  _int: 'int';
  x_kubernetes_embedded_resource: 'x-kubernetes-embedded-resource';
  x_kubernetes_int_or_string: 'x-kubernetes-int-or-string';
  x_kubernetes_list_map_keys: 'x-kubernetes-list-map-keys';
  x_kubernetes_list_type: 'x-kubernetes-list-type';
  x_kubernetes_map_type: 'x-kubernetes-map-type';
  x_kubernetes_preserve_unknown_fields: 'x-kubernetes-preserve-unknown-fields';
  x_kubernetes_validations: 'x-kubernetes-validations';
}

// Only a JSON schema spells `ref` and `schema` with a dollar sign. Other models have fields of those names too.
type WireName<Key, Keys> = Key extends keyof WireNames
  ? WireNames[Key]
  : Key extends 'ref' | 'schema'
    ? 'x_kubernetes_list_type' extends Keys
      ? `$${Key}`
      : Key
    : Key;

/** A client-node model as it travels in JSON: a timestamp is a string, and `_from` is `from`. */
export type Wire<Model> = Model extends Date
  ? string
  : Model extends (infer Item)[]
    ? Wire<Item>[]
    : Model extends object
      ? // Renaming would turn a read-only list into a plain object, so it is kept to the models that need it.
        [keyof Model & keyof WireNames] extends [never]
        ? { [Key in keyof Model]: Wire<Model[Key]> }
        : { [Key in keyof Model as WireName<Key, keyof Model>]: Wire<Model[Key]> }
      : Model;

/** An environment variable has a `value` too, and that must be text. A metric's target has `averageValue`. */
type QuantityField<Keys> =
  'sizeLimit' | 'divisor' | 'tolerance' | ('averageValue' extends Keys ? 'averageValue' | 'value' : never);

type OrNumber<Value> = Value extends string ? Value | number : Value;

type QuantityMap<Value> = Value extends StringMap
  ? { [Name in keyof Value]: OrNumber<Value[Name]> }
  : WithQuantities<Value>;

/**
 * A wire type as it may be written, where a quantity can be a number: `limits: { 'nvidia.com/gpu': 8 }`. The API
 * server gives quantities back as text, so the types that are read say `string`.
 */
export type WithQuantities<T> = T extends object
  ? {
      [Key in keyof T]: Key extends 'limits' | 'requests' | 'overhead'
        ? QuantityMap<T[Key]>
        : Key extends QuantityField<keyof T>
          ? OrNumber<T[Key]>
          : WithQuantities<T[Key]>;
    }
  : T;

/** Labels, annotations, a node selector and the like. */
export type StringMap = Record<string, string>;

/** The labels and annotations of an object or of a template. */
export interface Metadata {
  labels?: StringMap;
  annotations?: StringMap;
}

/** One entry of `metadata.ownerReferences`. */
export type OwnerReference = Wire<models.V1OwnerReference>;

/** The metadata of a stored object. `namespace` is absent at run time on cluster-scoped kinds. */
export interface ObjectMeta extends Metadata {
  name: string;
  namespace: string;
  uid: string;
  resourceVersion: string;
  creationTimestamp: string;
  generateName?: string;
  generation?: number;
  deletionTimestamp?: string;
  ownerReferences?: OwnerReference[];
  finalizers?: string[];
}

/** Any object read from the API server. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: ObjectMeta;
}

/** An object as it is sent to the API server, before it has a uid. */
export interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: Partial<ObjectMeta>;
  [field: string]: unknown;
}

type Stored<Model> = Omit<Wire<Model>, keyof KubeObject> & KubeObject;

/** A container or an init container of a pod. */
export type Container = Wire<models.V1Container>;
/** One entry of a container's `env`. */
export type EnvVar = Wire<models.V1EnvVar>;
/** One entry of a container's `volumeMounts`. */
export type VolumeMount = Wire<models.V1VolumeMount>;
/** One entry of a pod's `tolerations`. */
export type Toleration = Wire<models.V1Toleration>;
/** The requests and limits of a container. */
export type ResourceRequirements = Wire<models.V1ResourceRequirements>;
/** The `spec` of a pod or of a pod template. */
export type PodSpec = Wire<models.V1PodSpec>;
/** The `spec` of a Job. */
export type JobSpec = Wire<models.V1JobSpec>;

/* eslint-disable @typescript-eslint/no-empty-object-type -- the compiler writes an interface by its name in a
   plugin's declarations and errors, where it would spell an alias out over thousands of lines */
/** One entry of a pod's `volumes`. */
export interface Volume extends Wire<models.V1Volume> {}
/** The metadata and spec from which pods are made. */
export interface PodTemplateSpec extends Wire<models.V1PodTemplateSpec> {}
/** The metadata and spec from which Jobs are made. */
export interface JobTemplateSpec extends Wire<models.V1JobTemplateSpec> {}
/* eslint-enable @typescript-eslint/no-empty-object-type */

/** A Job that was read from the API server. */
export type Job = Stored<models.V1Job> & { spec: JobSpec };
/** A Pod that was read from the API server. */
export type Pod = Stored<models.V1Pod> & { spec: PodSpec };
/** A Service that was read from the API server. */
export type Service = Stored<models.V1Service>;
/** A ConfigMap that was read from the API server. */
export type ConfigMap = Stored<models.V1ConfigMap>;
/** A Secret that was read from the API server. The values in `data` are base64. */
export type Secret = Stored<models.V1Secret>;
/** A PersistentVolumeClaim that was read from the API server. */
export type PersistentVolumeClaim = Stored<models.V1PersistentVolumeClaim>;
/** A PriorityClass that was read from the API server. */
export type PriorityClass = Stored<models.V1PriorityClass>;
/** A Node that was read from the API server. */
export type Node = Stored<models.V1Node>;
/** A Deployment that was read from the API server. */
export type Deployment = Stored<models.V1Deployment> & { spec: Wire<models.V1DeploymentSpec> };
/** A StatefulSet that was read from the API server. */
export type StatefulSet = Stored<models.V1StatefulSet> & { spec: Wire<models.V1StatefulSetSpec> };
/** A ServiceAccount that was read from the API server. */
export type ServiceAccount = Stored<models.V1ServiceAccount>;
/** A Role that was read from the API server. */
export type Role = Stored<models.V1Role>;
/** A RoleBinding that was read from the API server. */
export type RoleBinding = Stored<models.V1RoleBinding>;
/** A NetworkPolicy that was read from the API server. */
export type NetworkPolicy = Stored<models.V1NetworkPolicy>;
/** A HorizontalPodAutoscaler of `autoscaling/v2` that was read from the API server. */
export type HorizontalPodAutoscaler = Stored<models.V2HorizontalPodAutoscaler>;
/** A PodDisruptionBudget that was read from the API server. */
export type PodDisruptionBudget = Stored<models.V1PodDisruptionBudget>;
/** A ResourceClaimTemplate that was read from the API server. */
export type ResourceClaimTemplate = Stored<models.V1ResourceClaimTemplate>;

/** The built-in types that a schema can embed, by their OpenAPI names. */
export interface KubernetesTypes {
  Affinity: Wire<models.V1Affinity>;
  Condition: Wire<models.V1Condition>;
  EnvVar: EnvVar;
  JobTemplateSpec: JobTemplateSpec;
  LocalObjectReference: Wire<models.V1LocalObjectReference>;
  ObjectMeta: Wire<models.V1ObjectMeta>;
  LabelSelector: Wire<models.V1LabelSelector>;
  PersistentVolumeClaim: Wire<models.V1PersistentVolumeClaim>;
  PodSchedulingGate: Wire<models.V1PodSchedulingGate>;
  PodSecurityContext: Wire<models.V1PodSecurityContext>;
  PodTemplateSpec: PodTemplateSpec;
  Quantity: string | number;
  ResourceRequirements: ResourceRequirements;
  SecurityContext: Wire<models.V1SecurityContext>;
  Toleration: Toleration;
  Volume: Volume;
  VolumeMount: VolumeMount;
}

/** More of them. A program may list every key of `KubernetesTypes`, so that one cannot grow. */
export interface MoreKubernetesTypes {
  Container: Container;
  IntOrString: number | string;
  MetricSpec: Wire<models.V2MetricSpec>;
}
