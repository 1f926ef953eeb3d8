import {
  appendCondition,
  failureConditionOf,
  findCondition,
  isConditionTrue,
  jobs,
  timestamp,
} from '@coxswain/sdk';
import type { Failures, Observed, Pod } from '@coxswain/sdk';
import { cutMessage, SUSPENDED_MESSAGE } from '../message.ts';
import { isTerminating, isUp, observedWorkers } from '../observed-workers.ts';
import type { MPIJob } from '../resource.ts';
import type { JobCondition, JobStatus, ReplicaStatus } from '../schema/status.ts';
import { workerCountOf } from '../spec/read.ts';
import { VALIDATION_ERROR } from '../spec/resolve.ts';
import { amend, hasEnded } from './conditions.ts';
import type { ConditionUpdate } from './conditions.ts';
import { launcherCounts, suspendedWorkerCounts, workerCounts } from './counts.ts';
import { observedLauncher } from './launcher.ts';
import type { Launcher } from './launcher.ts';
import { outcomeOf } from './outcome.ts';
import type { Outcome } from './outcome.ts';

const CREATED = update('Created', 'True', 'MPIJobCreated', 'The job is accepted');
const SUSPENDED = update('Suspended', 'True', 'MPIJobSuspended', SUSPENDED_MESSAGE);
const RESUMED = update('Suspended', 'False', 'MPIJobResumed', 'The job is resumed');
const RUNNING = update('Running', 'True', 'MPIJobRunning', 'The launcher and all workers are running');
const STOPPED = update('Running', 'False', 'MPIJobSuspended', 'The pods were stopped by a suspension');
const SHORT = update('Running', 'False', 'MPIJobRunning', 'The launcher or a worker is not running');
const NEVER_RAN = update(
  'Running',
  'False',
  'MPIJobRunning',
  'The job ended before all its pods were seen running',
);

/** The job's pods, as this reconcile sees them. */
interface Pods {
  launcher: Launcher | undefined;
  workers: readonly Pod[];
}

export function status(job: MPIJob, observed: Observed): JobStatus {
  const stored = job.status ?? {};
  const pods = {
    launcher: observedLauncher(job.metadata.name, observed),
    workers: observedWorkers(job.metadata.name, workerCountOf(job), observed),
  };
  const progress = hasEnded(stored.conditions)
    ? // mpi-operator leaves an evicted job without a completion time.
      { conditions: stored.conditions, completionTime: stored.completionTime ?? timestamp(observed.now) }
    : advance(job, pods, observed);
  const Launcher = launcherCounts(pods.launcher, stored.replicaStatuses?.Launcher, observed.suspended);
  const Worker = workerStatus(pods, hasEnded(progress.conditions), observed.suspended);
  return { ...progress, replicaStatuses: { ...(Launcher && { Launcher }), Worker } };
}

export const failures: Failures<MPIJob> = {
  // The launcher's Job has the backoffLimit of the run policy, and a role's restartPolicy is the job's own too.
  policy: (_job, { child, isRestarted }) =>
    (child.kind === jobs.kind ? !failureConditionOf(child) : isRestarted) ? 'retries' : undefined,
  fail({ status }, { message }, observed) {
    const now = timestamp(observed.now);
    const outcome = { type: 'Failed', reason: 'MPIJobFailed', message: cutMessage(message) } as const;
    return { conditions: withOutcome(status?.conditions ?? [], outcome, now, now), completionTime: now };
  },
};

/** The conditions and times of a job that had not ended before this reconcile. */
function advance(job: MPIJob, pods: Pods, observed: Observed): JobStatus {
  const now = timestamp(observed.now);
  let conditions = withCreated(job.status?.conditions ?? [], observed, now);
  let startTime = job.status?.startTime;

  if (observed.suspended) {
    conditions = appendCondition(appendCondition(conditions, SUSPENDED, now), STOPPED, now);
  } else {
    const resumes = isConditionTrue(conditions, 'Suspended');
    if (resumes) conditions = appendCondition(conditions, RESUMED, now);
    if (isConditionTrue(conditions, 'Created') && (resumes || !startTime)) startTime = now;
  }

  const outcome = outcomeOf(conditions, pods.launcher, pods.workers, observed);
  if (outcome) {
    const completionTime = outcome.time ?? now;
    return { conditions: withOutcome(conditions, outcome, now, completionTime), startTime, completionTime };
  }
  if (!observed.suspended && allRun(pods, workerCountOf(job)))
    conditions = appendCondition(conditions, RUNNING, now);
  else if (isConditionTrue(conditions, 'Running') && hasLostPod(job, pods))
    conditions = appendCondition(conditions, SHORT, now);
  return { conditions, startTime };
}

/** A job that was once accepted stays so. An edit that breaks it gets only a Warning Event. */
function withCreated(conditions: JobCondition[], observed: Observed, now: string): JobCondition[] {
  const invalid = observed.problems.find(({ reason }) => reason === VALIDATION_ERROR);
  if (!invalid || isConditionTrue(conditions, 'Created')) return appendCondition(conditions, CREATED, now);
  const { message } = invalid;
  const refused = appendCondition(conditions, update('Created', 'False', VALIDATION_ERROR, message), now);
  // The message must not go on naming a field that has been corrected.
  return amend(refused, 'Created', { message });
}

function withOutcome(
  conditions: JobCondition[],
  { type, reason, message }: Outcome,
  now: string,
  completionTime: string,
): JobCondition[] {
  const ended = appendCondition(conditions, update(type, 'True', reason, message), now);
  return findCondition(ended, 'Running')
    ? amend(ended, 'Running', { status: 'False' })
    : appendCondition(ended, NEVER_RAN, completionTime);
}

function allRun({ launcher, workers }: Pods, workerCount: number): boolean {
  // Just after a quick resume, the pod of a launcher that is still suspended may not be terminating yet.
  if (!launcher || launcher.job.spec.suspend) return false;
  return launcher.pods.some(isUp) && workers.filter(isUp).length === workerCount;
}

/** A job that grows has lost nothing, and nor has one whose launcher has just succeeded. */
function hasLostPod(job: MPIJob, { launcher, workers }: Pods): boolean {
  const isLaunched = launcher?.pods.some((pod) => isUp(pod) || pod.status?.phase === 'Succeeded') ?? false;
  if (!isLaunched || workers.some((pod) => pod.status?.phase === 'Failed' || isTerminating(pod))) return true;
  // A worker may have gone, and even been made again, between two reconciles.
  const had = Math.min(job.status?.replicaStatuses?.Worker?.active ?? 0, workerCountOf(job));
  return workers.filter((pod) => isUp(pod) || pod.status?.phase === 'Succeeded').length < had;
}

function workerStatus({ launcher, workers }: Pods, ended: boolean, suspended: boolean): ReplicaStatus {
  // A job that failed under its launcher, as by an eviction, goes on showing what became of the workers.
  if (ended) return launcher && !launcher.finished ? workerCounts(workers) : {};
  return suspended ? suspendedWorkerCounts(workers) : workerCounts(workers);
}

function update(
  type: ConditionUpdate['type'],
  status: ConditionUpdate['status'],
  reason: string,
  message: string,
): ConditionUpdate {
  return { type, status, reason, message };
}
