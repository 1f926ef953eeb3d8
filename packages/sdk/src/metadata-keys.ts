/**
 * How far a key on a workload's own metadata may travel.
 * - `ordinary`: wherever the plugin's `propagation` says.
 * - `queue`: only to a child that is queued in the workload's place.
 * - `pod-set`: likewise, and to the one pod set that a plugin chooses, since it would bind them all.
 * - `none`: nowhere.
 */
export type KeyReach = 'ordinary' | 'queue' | 'pod-set' | 'none';

const KUEUE = 'kueue.x-k8s.io/';

/** What Kueue adds to a pod template on admission, and what asks it for a topology. */
const PLACEMENT_KEYS = [
  `${KUEUE}podset*`,
  `${KUEUE}workload`,
  `${KUEUE}local-queue-name`,
  `${KUEUE}cluster-queue-name`,
  `${KUEUE}pod-index-offset`,
  `${KUEUE}multikueue-worker-workload-pod`,
];

const NEVER_INHERITED = [
  'coxswain.dev/*',
  // Kueue's marks on the object itself. On a child they gate pods, or have the child queued on its own.
  `${KUEUE}elastic-job`,
  `${KUEUE}job-*`,
  `${KUEUE}stopping`,
  `${KUEUE}multikueue-origin*`,
  `${KUEUE}managed`,
  `${KUEUE}pod-group-*`,
  `${KUEUE}role-hash`,
  `${KUEUE}retriable-in-group`,
  `${KUEUE}pod-suspending-parent`,
  // Controllers derive selectors, indexes and ranks from these.
  'jobset.sigs.k8s.io/*',
  'batch.kubernetes.io/*',
  'training.kubeflow.org/*',
  'job-name',
  'controller-uid',
  // A deployer that finds its own marks on a child takes the child for its own, and prunes it.
  'kubectl.kubernetes.io/last-applied-configuration',
  'argocd.argoproj.io/*',
  'meta.helm.sh/release-name',
  'meta.helm.sh/release-namespace',
  'helm.sh/hook*',
  'helm.sh/resource-policy',
  'app.kubernetes.io/managed-by',
  'applyset.kubernetes.io/*',
];

/** A pattern is a key, or a prefix followed by `*`. */
function matchesAny(patterns: readonly string[], key: string): boolean {
  return patterns.some((pattern) =>
    pattern.endsWith('*') ? key.startsWith(pattern.slice(0, -1)) : key === pattern,
  );
}

/** Whether Kueue sets this label or annotation on admission, or reads it as a request for a topology. */
export function isQueuePlacementKey(key: string): boolean {
  return matchesAny(PLACEMENT_KEYS, key);
}

/** How far a workload's label or annotation may travel. `excluded` holds keys, or prefixes that end in `*`. */
export function reachOfKey(
  map: 'labels' | 'annotations',
  key: string,
  excluded: readonly string[],
): KeyReach {
  if (matchesAny(NEVER_INHERITED, key) || matchesAny(excluded, key)) return 'none';
  if (isQueuePlacementKey(key)) return map === 'annotations' ? 'pod-set' : 'none';
  if (key.startsWith('alpha.jobset.sigs.k8s.io/')) return map === 'annotations' ? 'pod-set' : 'queue';
  return key.startsWith(KUEUE) || key.startsWith(`provreq.${KUEUE}`) ? 'queue' : 'ordinary';
}
