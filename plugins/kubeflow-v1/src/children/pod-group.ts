import { child } from '@coxswain/sdk';
import type { Child, Observed } from '@coxswain/sdk';
import {
  coschedulingPodGroups,
  gangResources,
  sumResources,
  volcanoPodGroups,
} from '@coxswain/sdk/distributed';
import type { PodGroupKind, VolcanoPodGroup } from '@coxswain/sdk/distributed';
import type { Job, Settings } from '../framework.ts';

// A PodGroup would hold on to its share of a queue while nothing runs, so a suspension deletes it.
const lifecycle = { type: 'recreate' } as const;
export const volcano = { ...volcanoPodGroups, lifecycle };
const coscheduling = { ...coschedulingPodGroups, lifecycle };

export function podGroupKindOf({ gangScheduling }: Settings): PodGroupKind | undefined {
  if (!gangScheduling) return undefined;
  return gangScheduling === 'volcano' ? volcano : coscheduling;
}

/** Whether Volcano has yet to let the job into its queue. No pod is made until then. */
export function waitsForGroup({ metadata }: Job, observed: Observed<Settings>): boolean {
  if (podGroupKindOf(observed.settings) !== volcano) return false;
  return (observed.child(volcano, metadata.name)?.status?.phase || 'Pending') === 'Pending';
}

export function podGroups(job: Job, observed: Observed<Settings>): Child[] {
  const kind = podGroupKindOf(observed.settings);
  if (!kind) return [];
  const { name, annotations } = job.metadata;
  const { queue, priorityClass, scheduleTimeoutSeconds } = job.policy.schedulingPolicy ?? {};
  const [metadata, size] = [{ annotations }, sizeOf(job, observed)];
  return [
    kind === volcano
      ? child(volcano, {
          name,
          keptInStep: ['spec.minMember', 'spec.minResources', 'spec.priorityClassName'],
          build: () => ({
            metadata,
            spec: { ...size, queue: queue || 'default', priorityClassName: priorityClass || undefined },
          }),
        })
      : child(coscheduling, {
          name,
          keptInStep: ['spec.minMember', 'spec.minResources', 'spec.scheduleTimeoutSeconds'],
          build: () => ({ metadata, spec: { ...size, scheduleTimeoutSeconds } }),
        }),
  ];
}

function sizeOf({ roles, total, policy }: Job, observed: Observed): VolcanoPodGroup['spec'] {
  const { minAvailable: members = total, minResources } = policy.schedulingPolicy ?? {};
  const sets = roles.map(({ count, template: { spec } }) => {
    const needs = spec?.containers.map(({ resources }) => resources?.requests ?? resources?.limits ?? {});
    return { count, requests: sumResources(needs ?? []), priorityClassName: spec?.priorityClassName };
  });
  const resources = minResources ?? gangResources(members, sets, observed);
  // Zero and empty are left out: the CRD of scheduler-plugins refuses a minMember of 0.
  return {
    minMember: members > 0 ? members : undefined,
    minResources: Object.keys(resources).length > 0 ? resources : undefined,
  };
}
