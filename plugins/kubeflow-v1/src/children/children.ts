import { child, pods, services, WorkloadError } from '@coxswain/sdk';
import type { Child, ChildBody, KubeObject, Observed, PodSet, Service } from '@coxswain/sdk';
import type { Job, Replica, Settings } from '../framework.ts';
import { INDEX_LABEL, jobLabels, parseReplicaName, replicaLabels, replicaName } from '../names.ts';
import { observedPods } from '../observed-pods.ts';
import { dueForReplacement } from '../replacements.ts';
import { faultsOf } from '../spec/faults.ts';
import { gangOf, waitsForGroup } from './pod-group.ts';
import { podOf, portsOf } from './pod.ts';

/** With this lifecycle a suspension deletes them, as it does their pods. */
export const podServices = { ...services, lifecycle: { type: 'recreate' } as const };

function requireValid(job: Job, settings: Settings): void {
  const faults = faultsOf(job, settings).map(({ field, message }) => `${field}: ${message}`);
  if (faults.length > 0)
    throw new WorkloadError(`${job.framework.resource.kind}FailedValidation`, faults.slice(0, 5).join('; '));
}

export function children(job: Job, observed: Observed<Settings>): Child[] {
  requireValid(job, observed.settings);
  const replicas = job.roles.flatMap((role) =>
    Array.from({ length: role.count }, (_, index) => ({ role, index, name: replicaName(job, role, index) })),
  );
  const due = dueForReplacement(job, observedPods(job, observed));
  const held = waitsForGroup(job, observed);
  return [
    ...(observed.settings.gangScheduling ? [gangOf(job, observed)] : []),
    ...replicas.map((replica) =>
      child(podServices, {
        name: replica.name,
        // Users make their own beforehand, to publish addresses that are not ready.
        useIfLabelled: replicaLabels(job, replica),
        build: () => serviceOf(job, replica),
      }),
    ),
    ...replicas.map(({ name, role, index }) =>
      child(pods, {
        name,
        podSet: role.id,
        held,
        outdated: due.has(name),
        finalizers: role.template.metadata?.finalizers,
        build: () => podOf(job, { role, index }, observed.settings),
      }),
    ),
    ...(job.framework.extras?.children(job, observed) ?? []),
  ];
}

/** A Service with several ports needs a name for each, and refuses a number twice. */
function serviceOf(job: Job, replica: Replica): ChildBody<Service> {
  const names = new Map<number, string | undefined>();
  for (const { name, containerPort } of portsOf(job, replica.role))
    if (!names.get(containerPort)) names.set(containerPort, name);
  // A container's port names have at most 15 characters, so this one is never taken.
  const ports = [...names].map(([port, name]) => ({ name: name || `container-port-${port}`, port }));
  const labels = replicaLabels(job, replica);
  return { metadata: { labels }, spec: { clusterIP: 'None', selector: labels, ports } };
}

/** Named as Kueue names them. */
export function podSets(job: Job, { settings }: Observed<Settings>): PodSet[] {
  requireValid(job, settings);
  return job.roles.map((role) => {
    const template = podOf(job, { role, index: 0 }, settings);
    return { name: role.id, count: role.count, template, indexLabel: INDEX_LABEL };
  });
}

/** By the names and labels that the Training Operator gives. Any index counts: the job may have shrunk. */
export function recognizes(job: Job, { kind, metadata: { name, labels } }: KubeObject): boolean {
  if (kind !== pods.kind && kind !== services.kind) return name === job.metadata.name;
  const isLabelled = Object.entries(jobLabels(job)).every(([key, value]) => labels?.[key] === value);
  return isLabelled && parseReplicaName(job, name) !== undefined;
}
