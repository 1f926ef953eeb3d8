export type { Admission, AdmissionContext, Finding, WebhookRoute } from './admission.ts';
export { apiVersionOf, controllerUidOf, qualifiedPluralOf } from './api-kind.ts';
export type { ApiKind, ObjectOf } from './api-kind.ts';
export {
  configMaps,
  jobs,
  nodes,
  persistentVolumeClaims,
  pods,
  priorityClasses,
  secrets,
  services,
} from './built-in-kinds.ts';
export type { ChildKind, ScaleLifecycle, SuspendLifecycle, TemplateSlot } from './child-kind.ts';
export { child, MAX_CHILDREN } from './child.ts';
export type { Child, ChildBody, ChildOptions, Cleanup, Inherited } from './child.ts';
export {
  appendCondition,
  findCondition,
  isConditionTrue,
  setCondition,
  timestamp,
  withConditions,
} from './conditions.ts';
export type { Condition, ConditionUpdate } from './conditions.ts';
export type { Announcement, Effect, MetricDeclaration } from './effects.ts';
export { defineExtension, extend } from './extension.ts';
export type { Extension } from './extension.ts';
export { failureConditionOf } from './failures.ts';
export type { Failures, PodFailure } from './failures.ts';
export type { HttpService, ServiceRequest, ServiceResponse, ServiceTools } from './http-service.ts';
export {
  clone,
  equalJson,
  getKey,
  getPath,
  isJsonObject,
  parseJson,
  setKey,
  setPath,
  stringifyJson,
} from './json.ts';
export type { FieldPath, JsonPath } from './json.ts';
export { defineLookup } from './lookup.ts';
export type { Lookup, Reader } from './lookup.ts';
export { isInvalidChild } from './observed.ts';
export type { Configuration, Context, Observed, OperatorAddress, ProbeResult, Problem } from './observed.ts';
export { defineProbe, probed } from './outside-calls.ts';
export type {
  Action,
  ActionContext,
  CallContext,
  Finalize,
  FinalizeContext,
  Probe,
} from './outside-calls.ts';
export {
  horizontalPodAutoscalers,
  networkPolicies,
  podDisruptionBudgets,
  resourceClaimTemplates,
  roleBindings,
  roles,
  serviceAccounts,
} from './passive-kinds.ts';
export type { Permission, PolicyRule, UserAccess } from './user-access.ts';
export { CONTRACT_VERSION, definePlugin } from './plugin.ts';
export type {
  AnyPlugin,
  Companion,
  Configured,
  EventStyle,
  PlacedTemplate,
  Plugin,
  PluginDeclaration,
  Predecessor,
  Propagation,
  Reach,
  Suspension,
  Workload,
} from './plugin.ts';
export type { PodSet } from './pod-set.ts';
export { podWarning } from './pod-warning.ts';
export { defineResource } from './resource.ts';
export type { Column, OtherVersion, Resource, Scale } from './resource.ts';
export { resourceFromCrd } from './resource-from-crd.ts';
export { deployments, statefulSets } from './scaled-kinds.ts';
export { schema } from './schema.ts';
export type { Infer, Keywords, Schema } from './schema.ts';
export { withVersion } from './versions.ts';
export type { Converted } from './versions.ts';
export { walkDepthFirst } from './walk.ts';
export type {
  ConfigMap,
  Container,
  Deployment,
  EnvVar,
  HorizontalPodAutoscaler,
  Job,
  JobSpec,
  JobTemplateSpec,
  KubeObject,
  KubernetesTypes,
  Manifest,
  Metadata,
  MoreKubernetesTypes,
  NetworkPolicy,
  Node,
  ObjectMeta,
  OwnerReference,
  PersistentVolumeClaim,
  Pod,
  PodDisruptionBudget,
  PodSpec,
  PodTemplateSpec,
  PriorityClass,
  ResourceClaimTemplate,
  ResourceRequirements,
  Role,
  RoleBinding,
  Secret,
  Service,
  ServiceAccount,
  StatefulSet,
  StringMap,
  Toleration,
  Volume,
  VolumeMount,
  Wire,
  WithQuantities,
} from './wire.ts';
export { withPods } from './with-pods.ts';
export type { PodContext, PodDraft } from './with-pods.ts';
export { WorkloadError } from './workload-error.ts';
export * from './values/index.ts';

// These were released by accident. They keep working, and the list does not grow.
export {
  /** @deprecated Declare `suspension.podTemplates`, and the core carries a queue's keys. */
  isQueuePlacementKey,
  /** @deprecated Keep the result of `defineResource`, whose type says what it is. */
  isResource,
  /** @deprecated Use `schema.kubernetes`, which sets this keyword. */
  KUBERNETES_TYPE,
  /** @deprecated Declare `propagation`, and read what `build` is given as inherited. */
  reachOfKey,
} from './internal.ts';
