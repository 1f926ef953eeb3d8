export { KubeClient } from './client/client.ts';
export type { Page } from './client/client.ts';
export type {
  ApiRequest,
  ClientOptions,
  DeleteOptions,
  GetOptions,
  ListOptions,
  Patch,
  PatchOptions,
  RequestOptions,
  UpdateOptions,
  WriteOptions,
} from './client/options.ts';
export type { ObjectRef } from './client/paths.ts';
export type { Connection, Credentials } from './connection/connection.ts';
export { loadConnection, loadNamespace } from './connection/load-connection.ts';
export type { ConnectionOptions } from './connection/load-connection.ts';
export { ApiError, ConnectionError, isAlreadyExists, isConflict, isNotFound } from './errors.ts';
export type { EventReport } from './events/event-formats.ts';
export { EventRecorder } from './events/event-recorder.ts';
export type { EventRecorderOptions } from './events/event-recorder.ts';
export { Informers } from './informer/informers.ts';
export type { Change, Informer, InformerOptions, InformersOptions, WatchSource } from './informer/types.ts';
export { LeaderElector, NotLeaderError } from './leader/leader-elector.ts';
export type { LeaderElectorOptions } from './leader/leader-elector.ts';
export type { WorkqueueObserver, WorkqueueOptions, WorkResult } from './workqueue/options.ts';
export { Workqueue } from './workqueue/workqueue.ts';
