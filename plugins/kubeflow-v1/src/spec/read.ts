// Jobs may have been stored with no webhook, so this must cope with any spec that the schema lets through.
import { getPath } from '@coxswain/sdk';
import type { Framework, Job, Role, TrainingJob } from '../framework.ts';
import type { ReplicaSpec } from '../schema/spec.ts';

export const OUR_MANAGER = 'kubeflow.org/training-operator';

export function isManagedElsewhere({ spec }: TrainingJob): boolean {
  return (spec.runPolicy?.managedBy ?? OUR_MANAGER) !== OUR_MANAGER;
}

export function replicaSpecsOf({ specsField }: Framework, spec: object): Record<string, ReplicaSpec | null> {
  return (getPath(spec, [specsField]) ?? {}) as Record<string, ReplicaSpec | null>;
}

export function jobOf(framework: Framework, { metadata, spec, status = {} }: TrainingJob): Job {
  const place = ({ type }: Role): number => [...framework.types, type].indexOf(type);
  const roles = Object.entries(replicaSpecsOf(framework, spec))
    .map(([key, replica]) => roleOf(framework, key, replica ?? {}))
    .sort((left, right) => place(left) - place(right));
  const leader = roles.find(({ type }) => type === 'Chief' || type === 'Master');
  const workers = roles.find(({ type }) => type === 'Worker');
  const total = roles.reduce((sum, { count }) => sum + count, 0);
  return { framework, metadata, spec, status, policy: spec.runPolicy ?? {}, roles, leader, workers, total };
}

function roleOf(framework: Framework, key: string, { replicas, restartPolicy, template }: ReplicaSpec): Role {
  const id = key.toLowerCase();
  const main = template?.spec?.containers.find(({ name }) => name === framework.container);
  return {
    type: framework.types.find((type) => type.toLowerCase() === id) ?? key,
    id,
    field: `spec.${framework.specsField}[${key}]`,
    count: replicas ?? 1,
    restartPolicy: restartPolicy || framework.restartPolicy,
    template: template ?? {},
    main,
    port:
      main?.ports?.find(({ name }) => name === framework.port.name)?.containerPort ?? framework.port.number,
  };
}
