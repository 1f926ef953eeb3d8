import { findCondition, isConditionTrue, isInvalidChild } from '@coxswain/sdk';
import type { Observed, Pod, Problem } from '@coxswain/sdk';
import { cutMessage } from '../message.ts';
import { isTerminating } from '../observed-workers.ts';
import type { JobCondition } from '../schema/status.ts';
import { filled } from '../spec/resolve.ts';
import type { Launcher } from './launcher.ts';

export interface Outcome {
  type: 'Succeeded' | 'Failed';
  reason: string;
  message: string;
  /** Default: now. */
  time?: string;
}

/** How the job has ended, if it has. A launcher that finished says so, whatever became of the workers. */
export function outcomeOf(
  conditions: readonly JobCondition[],
  launcher: Launcher | undefined,
  workers: readonly Pod[],
  observed: Observed,
): Outcome | undefined {
  return (
    (launcher && (launcherSuccess(launcher) ?? launcherFailure(launcher))) ??
    (observed.suspended ? undefined : eviction(workers)) ??
    (isStarted(conditions, launcher) ? undefined : invalidChild(observed.problems))
  );
}

/** An elastic job is at work before it reads `Running`, and a job that has lost its launcher gets a new one. */
function isStarted(conditions: readonly JobCondition[], launcher: Launcher | undefined): boolean {
  const changedAt = (type: string): string => findCondition(conditions, type)?.lastTransitionTime ?? '';
  // A job that is created suspended gets both conditions at once, and `Running` does not change until it runs.
  const hasRun = isConditionTrue(conditions, 'Running') || changedAt('Running') > changedAt('Created');
  return hasRun || (launcher !== undefined && !launcher.job.spec.suspend);
}

function launcherSuccess({ job }: Launcher): Outcome | undefined {
  if (!isConditionTrue(job.status?.conditions, 'Complete')) return undefined;
  const message = 'The launcher completed';
  return { type: 'Succeeded', reason: 'MPIJobSucceeded', message, time: job.status?.completionTime };
}

function launcherFailure({ job, pods }: Launcher): Outcome | undefined {
  const failed = findCondition(job.status?.conditions, 'Failed');
  if (failed?.status !== 'True') return undefined;
  // Deleting a Job kills its pod, which can fail the Job on its way out. A deleted launcher runs again.
  const { deletionTimestamp } = job.metadata;
  if (deletionTimestamp && (failed.lastTransitionTime ?? '') >= deletionTimestamp) return undefined;

  const reason = filled(failed.reason) ?? 'MPIJobFailed';
  const message = filled(failed.message) ?? 'The launcher failed';
  const pod = reason === 'BackoffLimitExceeded' ? newestFailed(pods)?.status : undefined;
  if (!pod) return failure(reason, message);
  return failure(`${reason}/${pod.reason ?? ''}`, pod.message ? `${message}: ${pod.message}` : message);
}

function newestFailed(pods: readonly Pod[]): Pod | undefined {
  // Creation times are whole seconds, so the name settles a tie the same way in every reconcile.
  const age = ({ metadata }: Pod): string => metadata.creationTimestamp + metadata.name;
  return pods
    .filter((pod) => pod.status?.phase === 'Failed')
    .sort((left, right) => (age(left) < age(right) ? -1 : 1))
    .at(-1);
}

function eviction(workers: readonly Pod[]): Outcome | undefined {
  // One that is terminating is about to be replaced, as after a suspension.
  const evicted = workers.filter(
    (pod) => pod.status?.phase === 'Failed' && pod.status.reason === 'Evicted' && !isTerminating(pod),
  );
  if (evicted.length === 0) return undefined;
  const names = evicted.map((pod) => pod.metadata.name).sort();
  return failure('MPIJobEvicted', `Workers were evicted from their nodes: ${names.join(', ')}`);
}

function invalidChild(problems: readonly Problem[]): Outcome | undefined {
  const problem = problems.find(isInvalidChild);
  return problem && failure('MPIJobFailed', problem.message);
}

function failure(reason: string, message: string): Outcome {
  return { type: 'Failed', reason, message: cutMessage(message) };
}
