import { getKey } from '@coxswain/sdk';
import type { Child, Reader } from '@coxswain/sdk';
import {
  effectivePodRequests,
  gangResources,
  podGroup,
  VOLCANO_QUEUE_ANNOTATION,
} from '@coxswain/sdk/distributed';
import type { ResourceList } from '@coxswain/sdk/distributed';
import { filled } from '../spec/resolve.ts';
import type { ResolvedJob, Role } from '../spec/resolve.ts';

export function gangOf(job: ResolvedJob, reader: Reader): Child {
  // A launcher that waits for the workers cannot be one of the pods that they wait for.
  const roles = job.launcherWaits && job.worker.count > 0 ? [job.worker] : [job.launcher, job.worker];
  const policy = job.runPolicy.schedulingPolicy;
  const members = policy?.minAvailable ?? roles.reduce((sum, role) => sum + role.count, 0);
  return podGroup(job.gangScheduling, {
    name: job.name,
    members,
    resources: policy?.minResources ?? requestsOf(members, roles, reader),
    queue: filled(policy?.queue) ?? filled(getKey(job.annotations, VOLCANO_QUEUE_ANNOTATION)),
    priorityClassName:
      filled(policy?.priorityClass) ??
      filled(job.launcher.spec.priorityClassName) ??
      filled(job.worker.spec.priorityClassName),
    scheduleTimeoutSeconds: policy?.scheduleTimeoutSeconds ?? 0,
  });
}

function requestsOf(members: number, roles: readonly Role[], reader: Reader): ResourceList {
  const sets = roles.map(({ count, spec }) => ({
    count,
    requests: effectivePodRequests(spec),
    priorityClassName: spec.priorityClassName,
  }));
  return gangResources(members, sets, reader);
}
