import type { Container, Metadata, PodSpec } from '@coxswain/sdk';
import type { Job, Replica, Role, Settings } from '../framework.ts';
import { replicaLabels } from '../names.ts';
import { podGroupKindOf } from './pod-group.ts';

export function portsOf({ framework: { port } }: Job, { main }: Role): NonNullable<Container['ports']> {
  const ports = main?.ports ?? [];
  return ports.some(({ name }) => name === port.name)
    ? ports
    : [...ports, { name: port.name, containerPort: port.number }];
}

/** The result shares parts with the job. */
export function podOf(job: Job, replica: Replica, settings: Settings): { metadata: Metadata; spec: PodSpec } {
  const { framework, leader, workers } = job;
  const { role, index } = replica;
  const { metadata, spec } = role.template;
  const isMaster = leader
    ? role === leader
    : role === workers && index === 0 && framework.promotesFirstWorker !== false;
  const gang = podGroupKindOf(settings)?.memberMetadata(job.metadata.name);
  const env = framework.env(job, replica, settings);
  const initContainers = [
    ...(spec?.initContainers ?? []),
    ...(framework.initContainers?.(job, replica, settings) ?? []),
  ];

  const completed = (container: Container): Container => ({
    ...container,
    ...(container === role.main && { ports: portsOf(job, role) }),
    // Of two variables with one name the later wins, so these go after the user's.
    ...(env.length > 0 &&
      (container === role.main || !framework.limitsEnvToMain) && { env: [...(container.env ?? []), ...env] }),
  });
  return {
    metadata: {
      labels: {
        ...metadata?.labels,
        ...replicaLabels(job, replica),
        ...(isMaster && { 'training.kubeflow.org/job-role': 'master' }),
        ...gang?.labels,
      },
      annotations: gang?.annotations
        ? { ...metadata?.annotations, ...gang.annotations, 'volcano.sh/task-spec': role.id }
        : metadata?.annotations,
    },
    spec: {
      ...spec,
      containers: (spec?.containers ?? []).map(completed),
      ...(initContainers.length > 0 && { initContainers }),
      restartPolicy: role.restartPolicy === 'ExitCode' ? 'Never' : role.restartPolicy,
      ...(gang && !spec?.schedulerName && { schedulerName: settings.gangScheduling }),
    },
  };
}
