import type { EnvVar, StringMap } from '@coxswain/sdk';
import type { Job, Replica, Role } from './framework.ts';

export const INDEX_LABEL = 'training.kubeflow.org/replica-index';

export function controllerName(kind: string): string {
  return `${kind.toLowerCase()}-controller`;
}

/** The name of a pod, and of its Service. */
export function replicaName({ metadata }: Job, { id }: Pick<Role, 'id'>, index = 0): string {
  return `${metadata.name}-${id}-${index}`;
}

/** The reverse of `replicaName`. */
export function parseReplicaName({ metadata }: Job, name: string): { id: string; index: number } | undefined {
  const [start, end] = [metadata.name.length + 1, name.lastIndexOf('-')];
  const index = name.slice(end + 1);
  const isReplica = name.startsWith(`${metadata.name}-`) && end > start && /^(0|[1-9]\d*)$/.test(index);
  return isReplica ? { id: name.slice(start, end), index: Number(index) } : undefined;
}

export function jobLabels({ metadata, framework }: Job): StringMap {
  return {
    'training.kubeflow.org/job-name': metadata.name,
    'training.kubeflow.org/operator-name': controllerName(framework.resource.kind),
  };
}

export function roleLabels(job: Job, { id }: Role): StringMap {
  return { ...jobLabels(job), 'training.kubeflow.org/replica-type': id };
}

export function replicaLabels(job: Job, { role, index }: Replica): StringMap {
  return { ...roleLabels(job, role), [INDEX_LABEL]: String(index) };
}

/** In the order given, without those that have no value. */
export function variables(values: Record<string, string | number | undefined>): EnvVar[] {
  return Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : { name, value: String(value) },
  );
}
