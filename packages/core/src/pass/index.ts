export { offlineContext, offlineObserved, renderChildren } from './offline.ts';
export type { OfflineWorld } from './offline.ts';
