import type { Child, Observed } from '@coxswain/sdk';
import { gangResources, podGroup, sumResources, volcanoPodGroups } from '@coxswain/sdk/distributed';
import type { VolcanoPodGroup } from '@coxswain/sdk/distributed';
import type { Job, Settings } from '../framework.ts';

export function volcanoGroupOf(job: Job, observed: Observed<Settings>): VolcanoPodGroup | undefined {
  const isVolcano = observed.settings.gangScheduling === 'volcano';
  return isVolcano ? observed.child(volcanoPodGroups, job.metadata.name) : undefined;
}

/** Whether Volcano has yet to let the job into its queue. No pod is made until then. */
export function waitsForGroup(job: Job, observed: Observed<Settings>): boolean {
  const phase = volcanoGroupOf(job, observed)?.status?.phase;
  return observed.settings.gangScheduling === 'volcano' && (!phase || phase === 'Pending');
}

export function gangOf(job: Job, observed: Observed<Settings>): Child {
  const policy = job.policy.schedulingPolicy ?? {};
  const members = policy.minAvailable ?? job.total;
  const sets = job.roles.map(({ count, template: { spec } }) => {
    const needs = spec?.containers.map(({ resources }) => resources?.requests ?? resources?.limits ?? {});
    return { count, requests: sumResources(needs ?? []), priorityClassName: spec?.priorityClassName };
  });
  return podGroup(observed.settings.gangScheduling, {
    name: job.metadata.name,
    annotations: job.metadata.annotations,
    members,
    resources: policy.minResources ?? gangResources(members, sets, observed),
    // Volcano's webhook may have chosen another queue, by the namespace.
    queue: volcanoGroupOf(job, observed)?.spec.queue ?? (policy.queue || 'default'),
    priorityClassName: policy.priorityClass || undefined,
    scheduleTimeoutSeconds: policy.scheduleTimeoutSeconds,
  });
}
