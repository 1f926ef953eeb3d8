export { offlineContext, offlineObserved, renderChildren } from '../tooling/offline.ts';
export type { OfflineWorld } from '../tooling/offline.ts';
