import { findCondition } from '@coxswain/sdk';
import { selects } from '../entries.ts';
import type { FailureRule, JobSet } from '../resource.ts';
import type { FailedJob } from '../status/census.ts';
import { compilePattern } from './patterns.ts';

type Action = FailureRule['action'];

export interface Verdict {
  readonly action: Action;
  /** Absent when no rule matched. */
  readonly rule?: FailureRule;
  readonly culprit: FailedJob;
}

export function restartsOneJob(action: Action): boolean {
  return action === 'RestartJob' || action === 'RestartJobAndIgnoreMaxRestarts';
}

export function usesUpRestarts(action: Action): boolean {
  return action === 'RestartJobSet' || action === 'RestartJob';
}

/** The first rule that matches any failed Job wins, even if another Job failed earlier. */
export function judge(jobSet: JobSet, failed: readonly FailedJob[]): Verdict | undefined {
  for (const rule of jobSet.spec.failurePolicy?.rules ?? []) {
    const culprit = earliest(matching(rule, failed));
    if (culprit) return { action: rule.action, rule, culprit };
  }
  const culprit = earliest(failed);
  return culprit && { action: 'RestartJobSet', culprit };
}

/** The opening of every message about a verdict. */
export function describeFailure({ culprit, rule }: Verdict): string {
  const { reason } = failureOf(culprit);
  // Anyone who may write a Job's status chooses its reason, and a condition's message has a limit.
  const cause = reason === '' ? '' : ` (${reason.slice(0, 128)})`;
  return `Job ${culprit.job.metadata.name} failed${cause}${rule ? ` and matched rule ${rule.name}` : ''}`;
}

function matching(rule: FailureRule, failed: readonly FailedJob[]): readonly FailedJob[] {
  const candidates = failed.filter(
    (one) =>
      selects(rule.targetReplicatedJobs, one.entry.name) &&
      selects(rule.onJobFailureReasons, failureOf(one).reason),
  );
  if (candidates.length === 0 || !rule.onJobFailureMessagePatterns?.length) return candidates;
  const patterns = rule.onJobFailureMessagePatterns.map(compilePattern);
  return candidates.filter((one) => patterns.some((pattern) => pattern.isFoundIn(failureOf(one).message)));
}

/** Times have whole seconds, so names break ties: the choice must not depend on the order of a cache. */
function earliest(failed: readonly FailedJob[]): FailedJob | undefined {
  const rank = (one: FailedJob): string => `${failureOf(one).time} ${one.job.metadata.name}`;
  return failed.reduce<FailedJob | undefined>(
    (first, one) => (first && rank(first) <= rank(one) ? first : one),
    undefined,
  );
}

function failureOf({ job }: FailedJob): { reason: string; message: string; time: string } {
  const condition = findCondition(job.status?.conditions, 'Failed');
  return {
    reason: condition?.reason ?? '',
    message: condition?.message ?? '',
    time: condition?.lastTransitionTime ?? '',
  };
}
