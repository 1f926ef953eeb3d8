// For the command, the testkit and the repository's scripts. Nothing here is a promise to anyone else.
export { describeUnknown } from './base/unknown-name.ts';
export { processPermissionsOf } from './manager/permissions.ts';
export type { Permission } from './manager/permissions.ts';
export { webhookConfigurationsOf } from './manager/webhook-configurations.ts';
export { checkDeclaration } from './plugin/check-declaration.ts';
export type { JsonSchema } from './plugin/json-schema.ts';
export { groupFault, kindFault } from './plugin/resource-shape.ts';
export { chartProfileOf } from './tooling/install/index.ts';
export type { ChartProfile } from './tooling/install/index.ts';
export { applySchema } from './tooling/manifests/index.ts';
export type { SchemaResult } from './tooling/manifests/index.ts';
export { resolveSchema } from './tooling/manifests/resolve.ts';
export { serveAs } from './tooling/manifests/serve-as.ts';
export { offlineContext, offlineObserved, renderChildren } from './tooling/offline.ts';
export { OfflinePlugins, outlookOf, Preview } from './tooling/preview/index.ts';
export type { Outlook } from './tooling/preview/index.ts';
export { checkTakeover } from './tooling/takeover/check.ts';
export type { TakeoverReport } from './tooling/takeover/report.ts';
