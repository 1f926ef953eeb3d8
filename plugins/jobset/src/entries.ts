// An entry is one item of `spec.replicatedJobs`.
import type { PodSpec } from '@coxswain/sdk';
import type { JobSet, ReplicatedJob } from './resource.ts';

export function entriesOf(jobSet: JobSet): readonly ReplicatedJob[] {
  return jobSet.spec.replicatedJobs ?? [];
}

const entriesByName = new WeakMap<readonly ReplicatedJob[], Map<string, ReplicatedJob>>();

/** Indexed, because it is asked for each Job. */
export function entryNamed(jobSet: JobSet, name: string): ReplicatedJob | undefined {
  const entries = entriesOf(jobSet);
  const index = entriesByName.get(entries) ?? new Map(entries.map((entry) => [entry.name, entry]));
  entriesByName.set(entries, index);
  return index.get(name);
}

/** A negative number, which upstream's operator let through, gives no Job. */
export function replicasOf(entry: ReplicatedJob): number {
  return Math.max(entry.replicas ?? 1, 0);
}

export function totalReplicas(entries: readonly ReplicatedJob[]): number {
  return entries.reduce((sum, entry) => sum + replicasOf(entry), 0);
}

export function groupOf(entry: ReplicatedJob): string {
  return entry.groupName ?? 'default';
}

export function podSpecOf(entry: ReplicatedJob): PodSpec | undefined {
  return entry.template.spec?.template.spec;
}

export function isIndexed(entry: ReplicatedJob): boolean {
  return entry.template.spec?.completionMode === 'Indexed';
}

/** The names of the volumes that the entry's containers and init containers mount. */
export function mountedNames(entry: ReplicatedJob): Set<string> {
  const { containers = [], initContainers = [] } = podSpecOf(entry) ?? {};
  const mounts = [...containers, ...initContainers].flatMap(({ volumeMounts }) => volumeMounts ?? []);
  return new Set(mounts.map(({ name }) => name));
}

/** The lists of a policy filter by what they hold, and an empty one lets everything through. */
export function filterOf(list: readonly string[] | undefined): (value: string) => boolean {
  const listed = new Set(list);
  return (value) => listed.size === 0 || listed.has(value);
}
