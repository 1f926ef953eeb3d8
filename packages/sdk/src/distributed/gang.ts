import { priorityClasses } from '../built-in-kinds.ts';
import { child } from '../child.ts';
import type { Child } from '../child.ts';
import { defineLookup } from '../lookup.ts';
import type { Lookup, Reader } from '../lookup.ts';
import type { PriorityClass, StringMap } from '../wire.ts';
import { coschedulingPodGroups, volcanoPodGroups } from './pod-groups.ts';
import type { PodGroupKind } from './pod-groups.ts';
import { multiplyResources, sumResources } from './resource-sums.ts';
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
    annotations,
    members,
    resources,
    queue,
    priorityClassName,
    scheduleTimeoutSeconds,
  }: {
    name: string;
    annotations?: StringMap | undefined;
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
  const metadata = annotations && { metadata: { annotations } };
  return scheduler === 'volcano'
    ? child(volcano, {
        name,
        keptInStep: ['spec.minMember', 'spec.minResources', 'spec.queue', 'spec.priorityClassName'],
        build: () => ({ ...metadata, spec: { ...size, queue, priorityClassName } }),
      })
    : child(coscheduling, {
        name,
        keptInStep: ['spec.minMember', 'spec.minResources', 'spec.scheduleTimeoutSeconds'],
        build: () => ({ ...metadata, spec: { ...size, scheduleTimeoutSeconds } }),
      });
}

/** The look-up that `gangResources` uses. List it in `reads`. */
export const gangPriorities: Lookup<PriorityClass> = defineLookup({
  kind: priorityClasses,
  trim: ({ value }) => ({ value }),
});

/** What the first `members` pods need together, by falling priority. On a tie, the earlier set comes first. */
export function gangResources(
  members: number,
  sets: readonly { count: number; requests: ResourceList; priorityClassName?: string | undefined }[],
  reader: Reader,
): ResourceList {
  const priorityOf = ({ priorityClassName: name }: (typeof sets)[number]): number =>
    name ? (reader.get(gangPriorities, name)?.value ?? 0) : 0;
  let left = Math.max(members, 0);
  const needs: ResourceList[] = [];
  for (const { count, requests } of sets.toSorted((a, b) => priorityOf(b) - priorityOf(a))) {
    const taken = Math.min(count, left);
    needs.push(multiplyResources(requests, taken));
    left -= taken;
  }
  return sumResources(needs);
}
