import { timestamp, type Observed, type Pod, type PodFailure } from '@coxswain/sdk';
import type { Job } from '../framework.ts';
import { parseReplicaName } from '../names.ts';
import { stateOf } from '../observed-pods.ts';
import type { JobStatus } from '../schema/status.ts';
import { conditionsAfter } from './conditions.ts';
import { deadlineOf } from './outcome.ts';

export function policyOn(
  job: Job,
  { child, isRestarted }: PodFailure,
  { now }: Observed,
): 'retries' | 'fails' | undefined {
  if (deadlineOf(job, job.status.startTime) <= now.getTime()) return 'fails';
  const { id, index = 0 } = parseReplicaName(job, child.metadata.name) ?? {};
  const role = job.roles.find((each) => each.id === id);
  if (!role || isRestarted || index >= role.count) return 'retries';
  // That the pod is being replaced by now does not change how it failed.
  const pod = { ...child, metadata: { ...child.metadata, deletionTimestamp: undefined } } as Pod;
  const state = stateOf(job, { role, index }, pod);
  if (state === 'fatal') return role.restartPolicy === 'ExitCode' ? 'fails' : undefined;
  const isSpare = role === job.workers && (job.framework.leastWorkers?.(job) ?? Infinity) < role.count;
  return state === 'replaced' || state === 'ignored' || isSpare ? 'retries' : undefined;
}

export function failed(job: Job, message: string, observed: Observed): JobStatus {
  const now = timestamp(observed.now);
  return { conditions: conditionsAfter(job, [['Failed', message]], now), completionTime: now };
}
