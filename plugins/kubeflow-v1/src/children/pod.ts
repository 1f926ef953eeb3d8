import { clone, type Container, type Metadata, type PodSpec } from '@coxswain/sdk';
import { podGroupKindFor } from '@coxswain/sdk/distributed';
import type { Job, Replica, Role, Settings } from '../framework.ts';
import { replicaLabels } from '../names.ts';

export function portsOf({ framework: { port } }: Job, { main }: Role): NonNullable<Container['ports']> {
  const ports = main?.ports ?? [];
  const isListed = ports.some(({ name }) => name === port.name);
  return isListed ? ports : [...ports, { name: port.name, containerPort: port.number }];
}

export function podOf(job: Job, replica: Replica, settings: Settings): { metadata: Metadata; spec: PodSpec } {
  const { framework, leader, workers } = job;
  const { role, index } = replica;
  const { metadata = {}, spec = { containers: [] } } = clone(role.template);

  const env = framework.env(job, replica, settings);
  const main = spec.containers.find(({ name }) => name === framework.container);
  for (const container of spec.containers) {
    const isMain = container === main;
    if (isMain) container.ports = portsOf(job, role);
    // Of two variables with one name the later wins, so these go after the user's.
    if (env.length > 0 && (isMain || !framework.limitsEnvToMain)) (container.env ??= []).push(...env);
  }
  const initContainers = framework.initContainers?.(job, replica, settings) ?? [];
  if (initContainers.length > 0) (spec.initContainers ??= []).push(...initContainers);
  spec.restartPolicy = role.restartPolicy === 'ExitCode' ? 'Never' : role.restartPolicy;

  const gang = podGroupKindFor(settings.gangScheduling)?.memberMetadata(job.metadata.name);
  if (gang) spec.schedulerName ||= settings.gangScheduling;
  const task = gang?.annotations && { ...gang.annotations, 'volcano.sh/task-spec': role.id };
  const labels = { ...metadata.labels, ...replicaLabels(job, replica), ...gang?.labels };
  const isPromoted = !leader && role === workers && index === 0 && framework.promotesFirstWorker !== false;
  if (role === leader || isPromoted) labels['training.kubeflow.org/job-role'] = 'master';
  const annotations = task ? { ...metadata.annotations, ...task } : metadata.annotations;
  return { metadata: { labels, annotations }, spec };
}
