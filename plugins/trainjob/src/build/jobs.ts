import type { JobSetSpec, ReplicatedJob } from '@coxswain/plugin-jobset';
import type { Container, PodSpec } from '@coxswain/sdk';
import { ANCESTOR_LABEL, NODE } from '../names.ts';

export function jobsOf(spec: JobSetSpec | undefined): ReplicatedJob[] {
  return spec?.replicatedJobs ?? [];
}

export function jobNamed(spec: JobSetSpec | undefined, name: string): ReplicatedJob | undefined {
  return jobsOf(spec).find((job) => job.name === name);
}

/** For many look-ups. Of two items with one name the first counts, as in a search. */
export function byName<Item extends { name: string }>(items: readonly Item[] = []): Map<string, Item> {
  return new Map(items.toReversed().map((item) => [item.name, item]));
}

export function ancestorOf(job: ReplicatedJob): string | undefined {
  return job.template.metadata?.labels?.[ANCESTOR_LABEL];
}

export function jobsWithAncestor(spec: JobSetSpec, ancestor: string): ReplicatedJob[] {
  return jobsOf(spec).filter((job) => ancestorOf(job) === ancestor);
}

export function trainerJobOf(spec: JobSetSpec): ReplicatedJob | undefined {
  return jobsWithAncestor(spec, 'trainer')[0];
}

export function trainerContainerOf(spec: JobSetSpec): Container | undefined {
  return containerOf(trainerJobOf(spec), NODE);
}

/** A patch can give a pod spec to a job that had none, so `containers` may be missing. */
export function podOf(job: ReplicatedJob | undefined): Partial<PodSpec> | undefined {
  return job?.template.spec?.template.spec;
}

export function containerOf(job: ReplicatedJob | undefined, name: string): Container | undefined {
  return podOf(job)?.containers?.find((container) => container.name === name);
}

export function allContainersOf(job: ReplicatedJob | undefined): Container[] {
  return [...(podOf(job)?.containers ?? []), ...(podOf(job)?.initContainers ?? [])];
}

/** The pods of each of the job's Jobs. */
export function countOf(job: ReplicatedJob | undefined): number {
  return job?.template.spec?.parallelism ?? 1;
}

export function setCount(job: ReplicatedJob | undefined, count: number): void {
  if (job?.template.spec) Object.assign(job.template.spec, { parallelism: count, completions: count });
}
