import type { EnvVar } from '@coxswain/sdk';

function fromJobSet(name: string, map: 'labels' | 'annotations', key: string): EnvVar {
  return { name, valueFrom: { fieldRef: { fieldPath: `metadata.${map}['jobset.sigs.k8s.io/${key}']` } } };
}

/** A variable with the value of a label that JobSet puts on the pod. */
export function fromLabel(name: string, key: string): EnvVar {
  return fromJobSet(name, 'labels', key);
}

export const PATHWAYS_HEAD = fromLabel('PATHWAYS_HEAD', 'coordinator');
export const JOBSET_NAME = fromJobSet('JOBSET_NAME', 'annotations', 'jobset-name');
export const REPLICATED_JOB_NAME = fromJobSet('REPLICATED_JOB_NAME', 'annotations', 'replicatedjob-name');
export const XCLOUD_ENVIRONMENT: EnvVar = { name: 'XCLOUD_ENVIRONMENT', value: 'GCP' };

/** Both lists in order, with only the last entry of each name: JobSet's schema refuses a repeated one. */
export function mergeEnv(base: readonly EnvVar[] = [], overrides: readonly EnvVar[] = []): EnvVar[] {
  const all = [...base, ...overrides];
  const lastIndex = new Map(all.map(({ name }, index) => [name, index]));
  return all.filter(({ name }, index) => lastIndex.get(name) === index);
}
