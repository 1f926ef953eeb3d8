import type { Configuration, Effect, Observed } from '@coxswain/sdk';
import { replicasOf } from '../entries.ts';
import type { JobSet, JobSetStatus } from '../resource.ts';
import { takeCensus, type Census } from '../status/census.ts';
import { withUpdates } from '../status/conditions.ts';
import { failed } from '../status/finish.ts';
import { entryStatuses } from '../status/status.ts';
import { describeFailure, restartsOneJob, suspectsOf, usesUpRestarts, verdictOn } from './verdict.ts';
import type { Verdict } from './verdict.ts';

/** A wait for a pod with the default grace period is not worth a Warning. */
const QUIET_WAIT_MS = 45_000;

/**
 * Raising a counter is the whole of a restart: it makes Jobs outdated, and outdated Jobs are replaced and
 * never matched against the policy. So one stored write counts an attempt once, however many Jobs failed
 * and whatever crashes.
 */
export function decideOnFailure(
  jobSet: JobSet,
  census: Census,
  observed: Observed,
): JobSetStatus | undefined {
  const verdict = verdictOn(jobSet, census, observed);
  if (!verdict) return undefined;
  const { now, gates } = observed;
  const { action } = verdict;
  const failure = describeFailure(verdict);
  const policy = jobSet.spec.failurePolicy;

  if (!policy) return failed(jobSet, 'FailedJobs', failure, now);
  if (action === 'FailJobSet') return failed(jobSet, 'FailJobSetFailurePolicyAction', failure, now);
  if (restartsOneJob(action) && !gates.RestartJob) return undefined;
  const { maxRestarts = 0 } = policy;
  if (usesUpRestarts(action) && usedRestarts(jobSet, observed) >= maxRestarts) {
    return failed(jobSet, 'ReachedMaxRestarts', `${failure}; maxRestarts (${maxRestarts}) is used up`, now);
  }
  return restartsOneJob(action)
    ? restartJob(jobSet, census, verdict, observed)
    : restartJobSet(jobSet, verdict, now);
}

export function* wakeForVerdict(jobSet: JobSet, observed: Observed): Iterable<Effect> {
  if (!jobSet.spec.failurePolicy?.rules?.length) return;
  const suspects = suspectsOf(jobSet, takeCensus(jobSet, observed), observed);
  if (!(suspects instanceof Date)) return;
  yield { type: 'wake', at: suspects };
  if (suspects.getTime() - observed.now.getTime() <= QUIET_WAIT_MS) return;
  const message =
    'A Job has failed after a pod of another was deleted. The failure rules wait for that pod to end, five minutes at most';
  yield { type: 'warning', reason: 'WaitingForFirstFailure', message };
}

/** A JobSet can outlive the gate under which it was accepted. */
export function* warnOfMissingGate(jobSet: JobSet, { gates }: Configuration): Iterable<Effect> {
  const rule = jobSet.spec.failurePolicy?.rules?.find(({ action }) => restartsOneJob(action));
  if (!rule || gates.RestartJob) return;
  const message = `Rule ${rule.name} needs the feature gate RestartJob; a Job that matches it stays failed until the gate is on`;
  yield { type: 'warning', reason: 'FeatureGateDisabled', message };
}

export function usedRestarts({ status }: JobSet, { gates }: Configuration): number {
  const entries = gates.RestartJob ? (status?.replicatedJobsStatus ?? []) : [];
  return entries
    .flatMap((entry) => entry.jobRestartsCountTowardsMax ?? [])
    .reduce((sum, count) => sum + count, status?.restartsCountTowardsMax ?? 0);
}

function restartJobSet(jobSet: JobSet, verdict: Verdict, now: Date): JobSetStatus {
  const { restarts = 0, restartsCountTowardsMax = 0 } = jobSet.status ?? {};
  const restarting = {
    type: 'RestartingJobSet',
    status: true,
    reason: verdict.rule ? `FailurePolicy_${verdict.rule.name}` : 'DefaultFailurePolicy',
    message: `${describeFailure(verdict)}; this is restart ${restarts + 1} of the JobSet`,
  };
  return {
    restarts: restarts + 1,
    ...(usesUpRestarts(verdict.action) && { restartsCountTowardsMax: restartsCountTowardsMax + 1 }),
    conditions: withUpdates(jobSet, [restarting], now),
  };
}

function restartJob(
  jobSet: JobSet,
  census: Census,
  { action, culprit }: Verdict,
  observed: Observed,
): JobSetStatus {
  const raised = (counters: readonly number[] = []): number[] =>
    Array.from(
      { length: replicasOf(culprit.entry) },
      (_, index) => (counters[index] ?? 0) + (index === culprit.index ? 1 : 0),
    );
  return {
    replicatedJobsStatus: entryStatuses(jobSet, census, observed).map((item) => {
      if (item.name !== culprit.entry.name) return item;
      return {
        ...item,
        jobRestarts: raised(item.jobRestarts),
        ...(usesUpRestarts(action) && {
          jobRestartsCountTowardsMax: raised(item.jobRestartsCountTowardsMax),
        }),
      };
    }),
  };
}
