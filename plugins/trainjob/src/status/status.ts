import { jobSets } from '@coxswain/plugin-jobset';
import { findCondition, upsertBy, withConditions, type Condition, type Observed } from '@coxswain/sdk';
import type { TrainJob, TrainJobStatus } from '../resource.ts';
import { DEADLINE_EXCEEDED, isFinished, jobSetOutcome } from './outcome.ts';

// Clients compare these messages with Kubeflow Trainer's.
const SUSPENDED = { status: true, reason: 'Suspended', message: 'TrainJob is suspended' };
const RESUMED = { status: false, reason: 'Resumed', message: 'TrainJob is resumed' };

/** Empty fields are left out: the schema refuses an empty status, and the Python SDK reads no conditions as running. */
export function status(trainJob: TrainJob, observed: Observed): TrainJobStatus {
  const conditions = isFinished(trainJob) ? [] : conditionsOf(trainJob, observed);
  const jobsStatus = jobsStatusOf(trainJob, observed);
  return { ...(conditions.length > 0 && { conditions }), ...(jobsStatus.length > 0 && { jobsStatus }) };
}

function conditionsOf(trainJob: TrainJob, observed: Observed): Condition[] {
  const suspension = { type: 'Suspended', ...(observed.suspended ? SUSPENDED : RESUMED) };
  const conditions = withConditions(trainJob.status?.conditions, [suspension], observed.now);
  const outcome = jobSetOutcome(trainJob, observed);
  return outcome ? upsertBy(conditions, outcome, 'type') : conditions;
}

function jobsStatusOf(trainJob: TrainJob, observed: Observed): NonNullable<TrainJobStatus['jobsStatus']> {
  const reported = observed.child(jobSets, trainJob.metadata.name)?.status?.replicatedJobsStatus;
  if (reported) {
    return reported.map(({ name, ready, succeeded, failed, active, suspended }) => {
      return { name, ready, succeeded, failed, active, suspended };
    });
  }
  const { conditions, jobsStatus = [] } = trainJob.status ?? {};
  const isResult = isFinished(trainJob) && findCondition(conditions, 'Failed')?.reason !== DEADLINE_EXCEEDED;
  // Nothing runs without a JobSet, and a queue holds the quota for as long as these counts say otherwise.
  return isResult ? jobsStatus : jobsStatus.map((job) => ({ ...job, active: 0, ready: 0 }));
}
