import { defineLookup, getKey, priorityClasses } from '@coxswain/sdk';
import type { Child, Reader } from '@coxswain/sdk';
import {
  effectivePodRequests,
  multiplyResources,
  podGroup,
  sumResources,
  VOLCANO_QUEUE_ANNOTATION,
} from '@coxswain/sdk/distributed';
import type { ResourceList } from '@coxswain/sdk/distributed';
import { filled } from '../spec/resolve.ts';
import type { ResolvedJob, Role } from '../spec/resolve.ts';

export const priorities = defineLookup({ kind: priorityClasses, trim: ({ value }) => ({ value }) });

export function gangOf(job: ResolvedJob, reader: Reader): Child {
  // A launcher that waits for the workers cannot be one of the pods that they wait for.
  const roles = job.launcherWaits && job.worker.count > 0 ? [job.worker] : [job.launcher, job.worker];
  const policy = job.runPolicy.schedulingPolicy;
  const members = policy?.minAvailable ?? roles.reduce((sum, role) => sum + role.count, 0);
  return podGroup(job.gangScheduling, {
    name: job.name,
    members,
    resources: policy?.minResources ?? requestsOfFirst(members, byFallingPriority(roles, reader)),
    queue: filled(policy?.queue) ?? filled(getKey(job.annotations, VOLCANO_QUEUE_ANNOTATION)),
    priorityClassName:
      filled(policy?.priorityClass) ??
      filled(job.launcher.spec.priorityClassName) ??
      filled(job.worker.spec.priorityClassName),
    scheduleTimeoutSeconds: policy?.scheduleTimeoutSeconds ?? 0,
  });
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
