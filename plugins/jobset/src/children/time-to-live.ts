// A finished Job is the only record that its work was done, so one that expired would run again. A Job's own time
// to live is therefore put off until the JobSet has finished.
import { jobs } from '@coxswain/sdk';
import type { Cleanup, Job, KubeObject } from '@coxswain/sdk';
import { entryNamed } from '../entries.ts';
import { parseJobName } from '../names.ts';
import type { JobSet, ReplicatedJob } from '../resource.ts';

export const TTL_FIELD = 'spec.ttlSecondsAfterFinished';

/** 68 years. Leaving the field out would set off the policies that require it, or that fill in a short one. */
const NEVER = 2 ** 31 - 1;

/** A negative value is left for the API server to refuse. */
export function ttlWhileRunning(entry: ReplicatedJob): number | undefined {
  const seconds = entry.template.spec?.ttlSecondsAfterFinished;
  return seconds === undefined || seconds < 0 ? seconds : NEVER;
}

/** Whether the Job still has its template's time to live, as earlier operators made it. */
export function expiresEarly({ spec }: Job, entry: ReplicatedJob): boolean {
  const seconds = spec.ttlSecondsAfterFinished;
  return seconds === entry.template.spec?.ttlSecondsAfterFinished && seconds !== ttlWhileRunning(entry);
}

export function cleanup(jobSet: JobSet, child: KubeObject): Cleanup | undefined {
  if (child.kind !== jobs.kind) return undefined;
  const job = child as Job;
  if (job.spec.ttlSecondsAfterFinished !== NEVER || !jobs.isFinished?.(job)) return undefined;
  const position = parseJobName(jobSet, job.metadata.name);
  const seconds = position && entryNamed(jobSet, position.entryName)?.template.spec?.ttlSecondsAfterFinished;
  return seconds === undefined ? undefined : { set: { [TTL_FIELD]: seconds } };
}
