import type { JobSet } from './resource.ts';

/** The JobSet's name or, before the API server has generated it, one of the same length. */
function nameOf(jobSet: JobSet): string {
  return jobSet.metadata.name || `${jobSet.metadata.generateName ?? ''}xxxxx`;
}

export function jobName(jobSet: JobSet, entryName: string, index: number): string {
  return `${nameOf(jobSet)}-${entryName}-${index}`;
}

/** The reverse of `jobName`. Unlike the labels that say the same, a name cannot be edited. */
export function parseJobName(jobSet: JobSet, name: string): { entryName: string; index: number } | undefined {
  const [, entryName, index] = /^-(.*)-(0|[1-9]\d*)$/.exec(name.slice(nameOf(jobSet).length)) ?? [];
  if (entryName === undefined || !name.startsWith(nameOf(jobSet))) return undefined;
  return { entryName, index: Number(index) };
}

export function subdomainOf(jobSet: JobSet): string {
  const chosen = jobSet.spec.network?.subdomain ?? '';
  return chosen === '' ? nameOf(jobSet) : chosen;
}

export function claimName(jobSet: JobSet, templateName: string): string {
  return `${templateName}-${nameOf(jobSet)}`;
}

export function coordinatorEndpoint(jobSet: JobSet): string | undefined {
  if (!jobSet.spec.coordinator) return undefined;
  const { replicatedJob, jobIndex = 0, podIndex = 0 } = jobSet.spec.coordinator;
  return `${jobName(jobSet, replicatedJob, jobIndex)}-${podIndex}.${subdomainOf(jobSet)}`;
}
