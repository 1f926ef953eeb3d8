export type { LogFields, Logger } from './controller/telemetry.ts';
export { checkDeclaration } from './declaration/check-declaration.ts';
export { groupFault, kindFault } from './declaration/shape.ts';
export * from './install/index.ts';
export * from './manifests/index.ts';
export type {
  HealthOptions,
  LeaderElectionOptions,
  LogOptions,
  MetricsOptions,
  OperatorOptions,
  PerPluginOptions,
  ShutdownOptions,
  TlsOptions,
  WebhookOptions,
} from './operator/options.ts';
export { processPermissionsOf } from './operator/permissions.ts';
export type { Permission } from './operator/permissions.ts';
export { startOperator } from './operator/start-operator.ts';
export type { Operator } from './operator/start-operator.ts';
export { StartupError } from './operator/startup-error.ts';
export { describeUnknown } from './operator/unknown-name.ts';
export { webhookConfigurationsOf } from './operator/webhook-configurations.ts';
export * from './pass/index.ts';
export * from './preview/index.ts';
export { checkTakeover } from './takeover/check.ts';
export type { TakeoverReport } from './takeover/report.ts';
