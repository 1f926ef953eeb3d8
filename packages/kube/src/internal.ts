// For Coxswain's own packages. Nothing here is promised to stay from one release to the next.
export { parseWithoutManagedFields } from './client/managed-fields.ts';
export { objectPath } from './client/paths.ts';
export { deepFreeze } from './informer/freeze.ts';
export { backoffMs, onAbort, sleep, systemClock, untilAborted } from './time.ts';
export type { Backoff, Clock } from './time.ts';
