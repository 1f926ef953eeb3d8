export { KubeClient } from './client/client.ts';
export type { ClientOptions, ListOptions, Patch } from './client/options.ts';
export type { ObjectRef } from './client/paths.ts';
export type { Connection } from './connection/connection.ts';
export { loadConnection, loadNamespace } from './connection/load-connection.ts';
export { ApiError, ConnectionError, isAlreadyExists, isConflict, isNotFound } from './errors.ts';
export { EventRecorder } from './events/event-recorder.ts';
export { Informers } from './informer/informers.ts';
export type { Change, Informer, InformersOptions, WatchSource } from './informer/types.ts';
export { LeaderElector } from './leader/leader-elector.ts';
export type { WorkqueueObserver, WorkResult } from './workqueue/options.ts';
export { Workqueue } from './workqueue/workqueue.ts';

// This was released by accident, and keeps working.
export {
  /** @deprecated Use `parseJson` from `@coxswain/sdk`, and drop `metadata.managedFields` yourself. */
  parseWithoutManagedFields,
} from './internal.ts';
