import { child, getKey } from '@coxswain/sdk';
import type { Child, Reader } from '@coxswain/sdk';
import {
  coschedulingPodGroups,
  effectivePodRequests,
  gangResources,
  VOLCANO_QUEUE_ANNOTATION,
  volcanoPodGroups,
} from '@coxswain/sdk/distributed';
import type { PodGroupKind, ResourceList } from '@coxswain/sdk/distributed';
import type { MPIJobSettings } from '../settings.ts';
import { filled } from '../spec/resolve.ts';
import type { ResolvedJob } from '../spec/resolve.ts';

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
  const sets = (): Parameters<typeof gangResources>[1] =>
    roles.map(({ count, spec }) => ({
      count,
      requests: effectivePodRequests(spec),
      priorityClassName: spec.priorityClassName,
    }));
  const resources = policy?.minResources ?? gangResources(members, sets(), reader);
  // Zero and empty are left out: the CRD of scheduler-plugins refuses a minMember of 0.
  return {
    minMember: members > 0 ? members : undefined,
    minResources: Object.keys(resources).length > 0 ? resources : undefined,
  };
}
