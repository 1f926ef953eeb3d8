import type * as models from '@kubernetes/client-node';

/** A client-node model as it travels in JSON, where a timestamp is a string. */
export type Wire<Model> = Model extends Date
  ? string
  : Model extends (infer Item)[]
    ? Wire<Item>[]
    : Model extends object
      ? { [Key in keyof Model]: Wire<Model[Key]> }
      : Model;

export type StringMap = Record<string, string>;

/** The labels and annotations of an object or of a template. */
export interface Metadata {
  labels?: StringMap;
  annotations?: StringMap;
}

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

export type Container = Wire<models.V1Container>;
export type EnvVar = Wire<models.V1EnvVar>;
export type VolumeMount = Wire<models.V1VolumeMount>;
export type Toleration = Wire<models.V1Toleration>;
export type ResourceRequirements = Wire<models.V1ResourceRequirements>;
export type PodSpec = Wire<models.V1PodSpec>;
export type JobSpec = Wire<models.V1JobSpec>;

/* eslint-disable @typescript-eslint/no-empty-object-type -- the compiler writes an interface by its name in a
   plugin's declarations and errors, where it would spell an alias out over thousands of lines */
export interface Volume extends Wire<models.V1Volume> {}
export interface PodTemplateSpec extends Wire<models.V1PodTemplateSpec> {}
export interface JobTemplateSpec extends Wire<models.V1JobTemplateSpec> {}
/* eslint-enable @typescript-eslint/no-empty-object-type */

export type Job = Stored<models.V1Job> & { spec: JobSpec };
export type Pod = Stored<models.V1Pod> & { spec: PodSpec };
export type Service = Stored<models.V1Service>;
export type ConfigMap = Stored<models.V1ConfigMap>;
export type Secret = Stored<models.V1Secret>;
export type PersistentVolumeClaim = Stored<models.V1PersistentVolumeClaim>;
export type PriorityClass = Stored<models.V1PriorityClass>;
export type Node = Stored<models.V1Node>;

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
