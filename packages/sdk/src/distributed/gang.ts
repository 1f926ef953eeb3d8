import { child } from '../child.ts';
import type { Child } from '../child.ts';
import { coschedulingPodGroups, volcanoPodGroups } from './pod-groups.ts';
import type { PodGroupKind } from './pod-groups.ts';
import type { ResourceList } from './resource-sums.ts';

// A PodGroup would hold on to its share of a queue while nothing runs, so a suspension deletes it.
const lifecycle = { type: 'recreate' } as const;
const volcano = { ...volcanoPodGroups, lifecycle };
const coscheduling = { ...coschedulingPodGroups, lifecycle };

/**
 * The kind that `podGroup` makes, to be listed in `owns`. The scheduler is `volcano`, or one that runs the
 * coscheduling plugin of scheduler-plugins, or empty for none.
 */
export function podGroupKindFor(scheduler: string): PodGroupKind | undefined {
  if (!scheduler) return undefined;
  return scheduler === 'volcano' ? volcano : coscheduling;
}

/** A PodGroup whose spec is kept in step. Each scheduler gets the fields that it knows. */
export function podGroup(
  scheduler: string,
  {
    name,
    members,
    resources,
    queue,
    priorityClassName,
    scheduleTimeoutSeconds,
  }: {
    name: string;
    members: number;
    resources: ResourceList;
    queue?: string | undefined;
    priorityClassName?: string | undefined;
    scheduleTimeoutSeconds?: number | undefined;
  },
): Child {
  // Zero and empty are left out: the CRD of scheduler-plugins refuses a minMember of 0.
  const size = {
    minMember: members > 0 ? members : undefined,
    minResources: Object.keys(resources).length > 0 ? resources : undefined,
  };
  return scheduler === 'volcano'
    ? child(volcano, {
        name,
        keptInStep: ['spec.minMember', 'spec.minResources', 'spec.queue', 'spec.priorityClassName'],
        build: () => ({ spec: { ...size, queue, priorityClassName } }),
      })
    : child(coscheduling, {
        name,
        keptInStep: ['spec.minMember', 'spec.minResources', 'spec.scheduleTimeoutSeconds'],
        build: () => ({ spec: { ...size, scheduleTimeoutSeconds } }),
      });
}
