import type { Job } from '../framework.ts';
import { exitOf, inState, type ObservedPod } from '../observed-pods.ts';
import { countReplacements } from '../replacements.ts';
import type { Step } from './conditions.ts';

/** Success comes first, since the end of a leader often makes the others fail. */
export function outcomeOf(job: Job, pods: readonly ObservedPod[], isLate: boolean): Step | undefined {
  if (hasSucceeded(job, pods)) return ['Succeeded', 'The job has completed'];
  const [fatal] = inState(pods, 'fatal');
  const late = isLate && `The job ran past its deadline of ${job.policy.activeDeadlineSeconds} seconds`;
  const message = fatal ? describeFailure(fatal) : (backoffFault(job, pods) ?? late);
  return message ? ['Failed', message] : undefined;
}

/** In milliseconds since 1970. */
export function deadlineOf({ policy }: Job, startTime: string | undefined): number {
  return startTime ? Date.parse(startTime) + (policy.activeDeadlineSeconds ?? Infinity) * 1000 : Infinity;
}

export function describeFailure(failed: ObservedPod): string {
  const [code, reason] = [exitOf(failed)?.exitCode, failed.pod.status?.reason];
  return `Pod ${failed.pod.metadata.name} failed${code ? ` with exit code ${code}` : ''}${reason ? ` (${reason})` : ''}`;
}

function hasSucceeded(job: Job, pods: readonly ObservedPod[]): boolean {
  const deciding = job.leader ?? job.workers;
  const done = inState(pods, 'succeeded').filter(({ role }) => role === deciding);
  // So a job that is scaled to zero has not succeeded.
  if (done.length === 0) return false;
  const rule = job.leader ? 'all' : job.framework.succeedsWith?.(job);
  if (rule === 'first') return done.some(({ index }) => index === 0);
  return rule === 'any' || done.length === deciding?.count;
}

function backoffFault(job: Job, pods: readonly ObservedPod[]): string | undefined {
  const limit = job.policy.backoffLimit;
  if (limit === undefined) return undefined;
  const restarts = inState(pods, 'active')
    .filter(({ role }) => role.restartPolicy !== 'Never')
    .flatMap(({ pod: { status } }) =>
      [status?.initContainerStatuses ?? [], status?.containerStatuses ?? []].flat(),
    )
    .reduce((sum, { restartCount }) => sum + restartCount, 0);
  // A limit of 0 allows no failure at all, even of a pod that the job could do without.
  const ignored = limit === 0 ? inState(pods, 'ignored').length : 0;
  const failed = ignored + ((countReplacements(job, pods) ?? job.status.replacedPods)?.count ?? 0);
  // Restarts fail a job on reaching the limit, as upstream. A pod is replaced as long as that stays within it.
  const isReached = restarts >= Math.max(limit, 1) || (failed > 0 && restarts + failed > limit);
  const message = `The job reached its backoff limit of ${limit}: ${restarts} restarts, ${failed} failed pods`;
  return isReached ? message : undefined;
}
