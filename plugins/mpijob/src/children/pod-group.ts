import { child, defineLookup, getKey, priorityClasses } from '@coxswain/sdk';
import type { Child, Reader } from '@coxswain/sdk';
import {
  coschedulingPodGroups,
  effectivePodRequests,
  multiplyResources,
  sumResources,
  VOLCANO_QUEUE_ANNOTATION,
  volcanoPodGroups,
} from '@coxswain/sdk/distributed';
import type { PodGroupKind, ResourceList } from '@coxswain/sdk/distributed';
import type { MPIJobSettings } from '../settings.ts';
import { filled } from '../spec/resolve.ts';
import type { ResolvedJob, Role } from '../spec/resolve.ts';

export const priorities = defineLookup({ kind: priorityClasses, trim: ({ value }) => ({ value }) });

// A PodGroup would hold on to its share of a queue while nothing runs. With this lifecycle the core deletes it
// on suspension as it does the workers, even when the spec has become invalid.
const lifecycle = { type: 'recreate' } as const;
const volcano = { ...volcanoPodGroups, lifecycle };
const coscheduling = { ...coschedulingPodGroups, lifecycle };

export function podGroupKindOf({ gangScheduling }: MPIJobSettings): PodGroupKind | undefined {
  if (!gangScheduling) return undefined;
  return gangScheduling === 'volcano' ? volcano : coscheduling;
}

export function podGroup(job: ResolvedJob, reader: Reader): Child {
  const size = gangSize(job, reader);
  return podGroupKindOf(job) === volcano ? volcanoGroup(job, size) : coschedulingGroup(job, size);
}

interface GangSize {
  minMember?: number;
  minResources?: ResourceList;
}

function volcanoGroup(job: ResolvedJob, size: GangSize): Child {
  const policy = job.runPolicy.schedulingPolicy;
  const queue = filled(policy?.queue) ?? filled(getKey(job.annotations, VOLCANO_QUEUE_ANNOTATION));
  const priorityClassName =
    filled(policy?.priorityClass) ??
    filled(job.launcher.spec.priorityClassName) ??
    filled(job.worker.spec.priorityClassName);
  return child(volcano, {
    name: job.name,
    keptInStep: ['spec.minMember', 'spec.minResources', 'spec.queue', 'spec.priorityClassName'],
    build: () => ({ spec: { ...size, queue, priorityClassName } }),
  });
}

function coschedulingGroup(job: ResolvedJob, size: GangSize): Child {
  const scheduleTimeoutSeconds = job.runPolicy.schedulingPolicy?.scheduleTimeoutSeconds ?? 0;
  return child(coscheduling, {
    name: job.name,
    keptInStep: ['spec.minMember', 'spec.minResources', 'spec.scheduleTimeoutSeconds'],
    build: () => ({ spec: { ...size, scheduleTimeoutSeconds } }),
  });
}

function gangSize(job: ResolvedJob, reader: Reader): GangSize {
  // A launcher that waits for the workers cannot be one of the pods that they wait for.
  const roles = job.launcherWaits && job.worker.count > 0 ? [job.worker] : [job.launcher, job.worker];
  const policy = job.runPolicy.schedulingPolicy;
  const members = policy?.minAvailable ?? roles.reduce((sum, role) => sum + role.count, 0);
  const resources = policy?.minResources ?? requestsOfFirst(members, byFallingPriority(roles, reader));
  // Zero and empty are left out: the CRD of scheduler-plugins refuses a minMember of 0.
  return {
    minMember: members > 0 ? members : undefined,
    minResources: Object.keys(resources).length > 0 ? resources : undefined,
  };
}

/** The sort is stable, so the launcher wins a tie. */
function byFallingPriority(roles: readonly Role[], reader: Reader): Role[] {
  const priorityOf = ({ spec: { priorityClassName } }: Role): number =>
    priorityClassName ? (reader.get(priorities, priorityClassName)?.value ?? 0) : 0;
  return roles.toSorted((left, right) => priorityOf(right) - priorityOf(left));
}

function requestsOfFirst(podCount: number, roles: readonly Role[]): ResourceList {
  let left = podCount;
  const requests: ResourceList[] = [];
  for (const role of roles) {
    const taken = Math.min(role.count, left);
    requests.push(multiplyResources(effectivePodRequests(role.spec), taken));
    left -= taken;
  }
  return sumResources(requests);
}
