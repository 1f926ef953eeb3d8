import type * as models from '@kubernetes/client-node';

/** A client-node model as it travels in JSON, where a timestamp is a string. */
export type Wire<Model> = Model extends Date
  ? string
  : Model extends (infer Item)[]
    ? Wire<Item>[]
    : Model extends object
      ? { [Key in keyof Model]: Wire<Model[Key]> }
      : Model;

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

/** The built-in types that a schema can embed, by their OpenAPI names. */
export interface KubernetesTypes {
  Affinity: Wire<models.V1Affinity>;
  Condition: Wire<models.V1Condition>;
  Container: Container;
  EnvVar: EnvVar;
  IntOrString: number | string;
  JobTemplateSpec: JobTemplateSpec;
  LocalObjectReference: Wire<models.V1LocalObjectReference>;
  ObjectMeta: Wire<models.V1ObjectMeta>;
  LabelSelector: Wire<models.V1LabelSelector>;
  MetricSpec: Wire<models.V2MetricSpec>;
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
