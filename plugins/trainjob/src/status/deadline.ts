import { findCondition } from '@coxswain/sdk';
import type { TrainJob } from '../resource.ts';

/** When the present run is over time. A suspended TrainJob has no deadline, and each resume starts a new one. */
export function deadlineOf({ metadata, spec, status }: TrainJob, now: Date): Date | undefined {
  if (spec.suspend || spec.activeDeadlineSeconds === undefined) return undefined;
  const suspended = findCondition(status?.conditions, 'Suspended');
  const isResuming = suspended?.status === 'True';
  const start = isResuming ? now : new Date(suspended?.lastTransitionTime ?? metadata.creationTimestamp);
  const deadline = new Date(start.getTime() + spec.activeDeadlineSeconds * 1000);
  return Number.isNaN(deadline.getTime()) ? undefined : deadline;
}
