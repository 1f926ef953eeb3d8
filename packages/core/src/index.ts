export { StartupError } from './base/errors.ts';
export type { Logger, LogOptions } from './base/logger.ts';
export type { OperatorOptions } from './manager/options.ts';
export { startOperator } from './manager/start-operator.ts';
export type { Operator } from './manager/start-operator.ts';
export { installOf } from './tooling/install/index.ts';
export type { Install, InstallOptions } from './tooling/install/index.ts';
export { crdOf, crdsOf } from './tooling/manifests/index.ts';
export type { OfflineWorld } from './tooling/offline.ts';

// These were released by accident. They keep working, and the list does not grow.
export {
  /** @deprecated Run `coxswain render`, which checks a file against its schema. */
  applySchema,
  /** @deprecated Run `coxswain manifests --helm-values`. */
  chartProfileOf,
  /** @deprecated Use `startOperator`, which checks each declaration. */
  checkDeclaration,
  /** @deprecated Run `coxswain takeover --check`. */
  checkTakeover,
  /** @deprecated It words Coxswain's own errors. Write the message yourself. */
  describeUnknown,
  /** @deprecated Use `dns1123SubdomainFault` from `@coxswain/sdk`, and require a dot. */
  groupFault,
  /** @deprecated Use `startOperator`, which checks the name of each kind. */
  kindFault,
  /** @deprecated Use `admissionContext` from `@coxswain/testkit`. */
  offlineContext,
  /** @deprecated Use `observe` from `@coxswain/testkit`. */
  offlineObserved,
  /** @deprecated Run `coxswain render` or `coxswain why`. */
  OfflinePlugins,
  /** @deprecated Run `coxswain why -o json`. */
  outlookOf,
  /** @deprecated Run `coxswain render`. */
  Preview,
  /** @deprecated Use `installOf`, whose roles hold every permission. */
  processPermissionsOf,
  /** @deprecated Use `renderChildren` from `@coxswain/testkit`. */
  renderChildren,
  /** @deprecated Use `installOf`, which gives the webhook configurations too. */
  webhookConfigurationsOf,
} from './internal.ts';
export type {
  /** @deprecated Run `coxswain manifests --helm-values`. */
  ChartProfile,
  /** @deprecated Run `coxswain why -o json`. */
  Outlook,
  /** @deprecated Use `installOf`, whose roles hold every permission. */
  Permission,
  /** @deprecated Run `coxswain render`, which checks a file against its schema. */
  SchemaResult,
  /** @deprecated Run `coxswain takeover --check`. */
  TakeoverReport,
} from './internal.ts';
