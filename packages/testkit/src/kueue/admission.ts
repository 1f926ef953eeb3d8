import { equalJson, type PlacedTemplate, type StringMap, type Toleration } from '@coxswain/sdk';

export const QUEUE_NAME = 'kueue.x-k8s.io/queue-name';

/** What an admission adds to every pod template: a flavor's selector and tolerations, and the rest. */
export interface Placement {
  nodeSelector?: StringMap;
  tolerations?: readonly Toleration[];
  schedulingGates?: readonly { name: string }[];
  labels?: StringMap;
  annotations?: StringMap;
}

export interface Admission extends Placement {
  queue: string;
  workloadName: string;
}

/** Adds an admission to a pod template in place, with the keys by which Kueue finds the pods again. */
export function addAdmission(template: PlacedTemplate, podSet: string, admission: Admission): void {
  const metadata = (template.metadata ??= {});
  const spec = (template.spec ??= {});
  metadata.labels = merged(`${podSet} label`, metadata.labels, {
    'kueue.x-k8s.io/podset': podSet,
    'kueue.x-k8s.io/local-queue-name': admission.queue,
    'kueue.x-k8s.io/cluster-queue-name': admission.queue,
    ...admission.labels,
  });
  metadata.annotations = merged(`${podSet} annotation`, metadata.annotations, {
    'kueue.x-k8s.io/workload': admission.workloadName,
    ...admission.annotations,
  });
  spec.nodeSelector = merged(`${podSet} node selector`, spec.nodeSelector, admission.nodeSelector);
  spec.tolerations = appended(spec.tolerations, admission.tolerations);
  spec.schedulingGates = appended(spec.schedulingGates, admission.schedulingGates);
}

/** Puts back, in place, the five fields that an admission can change. */
export function restoreTemplate(template: PlacedTemplate, snapshot: PlacedTemplate): void {
  const { labels, annotations } = snapshot.metadata ?? {};
  const { nodeSelector, tolerations, schedulingGates } = snapshot.spec ?? {};
  Object.assign((template.metadata ??= {}), { labels, annotations });
  Object.assign((template.spec ??= {}), { nodeSelector, tolerations, schedulingGates });
}

function merged(what: string, present?: StringMap, added?: StringMap): StringMap | undefined {
  for (const [key, value] of Object.entries(added ?? {})) {
    if (present && Object.hasOwn(present, key) && present[key] !== value) {
      throw new Error(`Kueue would fail to start this: ${what} ${key} is "${present[key]}", not "${value}"`);
    }
  }
  return added ? { ...present, ...added } : present;
}

function appended<Item>(present?: Item[], added?: readonly Item[]): Item[] | undefined {
  const missing = (added ?? []).filter((item) => !present?.some((other) => equalJson(item, other)));
  return missing.length > 0 ? [...(present ?? []), ...missing] : present;
}
