// For Coxswain's own packages, and not for plugins. Nothing here is promised to stay from one release to the next.
export { isQueuePlacementKey, reachOfKey } from './metadata-keys.ts';
export { isSuspendable } from './plugin.ts';
export { holdsPods, podSetNameOf, podsIn } from './pod-set.ts';
export { isResource } from './resource.ts';
export type { CrdSpec, CrdVersion } from './resource-from-crd.ts';
export { KUBERNETES_TYPE } from './schema.ts';
export { canonicalText } from './values/meaning.ts';
