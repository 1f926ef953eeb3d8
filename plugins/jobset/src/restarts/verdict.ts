import { failureConditionOf, isConditionTrue, type Observed } from '@coxswain/sdk';
import { filterOf } from '../entries.ts';
import type { FailureRule, JobSet } from '../resource.ts';
import type { Census, FailedJob } from '../status/census.ts';
import { compilePattern } from './patterns.ts';

type Action = FailureRule['action'];

export interface Verdict {
  readonly action: Action;
  /** Absent when no rule matched. */
  readonly rule?: FailureRule;
  readonly culprit: FailedJob;
}

interface Failure {
  readonly of: FailedJob;
  readonly reason: string;
  readonly message: string;
  /** Times have whole seconds, so names break ties: the choice must not depend on the order of a cache. */
  readonly rank: string;
}

export function restartsOneJob(action: Action): boolean {
  return action === 'RestartJob' || action === 'RestartJobAndIgnoreMaxRestarts';
}

export function usesUpRestarts(action: Action): boolean {
  return action === 'RestartJobSet' || action === 'RestartJob';
}

/**
 * The Jobs that failed first, since the others may be their victims. A Job is `Failed` only when its last pod has ended,
 * so that says nothing of the order. While the Job of the first failed pod has yet to judge it, this gives the time
 * until which the rules wait for that.
 */
export function suspectsOf(
  jobSet: JobSet,
  { failing, current }: Census,
  observed: Observed,
): readonly FailedJob[] | Date {
  if (failing.length === 0) return failing;
  const { children = [], settlesAt } = observed.firstFailed?.(current) ?? {};
  const blamed = new Set(children);
  const first = failing.filter(({ job }) => blamed.has(job));
  const hasRules = Boolean(jobSet.spec.failurePolicy?.rules?.length);
  if (hasRules && first.length < blamed.size && settlesAt && settlesAt > observed.now) return settlesAt;
  if (first.length > 0) return first;
  if (!failing.every(({ job }) => isConditionTrue(job.status?.conditions, 'FailureTarget'))) return failing;
  const timeOf = ({ job }: FailedJob): string => failureConditionOf(job)?.lastTransitionTime ?? '';
  const onset = failing.map(timeOf).reduce((least, time) => (time < least ? time : least));
  return failing.filter((each) => timeOf(each) === onset);
}

/** `undefined` while no Job fails, or the first is still to be told. */
export function verdictOn(jobSet: JobSet, census: Census, observed: Observed): Verdict | undefined {
  const suspects = suspectsOf(jobSet, census, observed);
  return suspects instanceof Date ? undefined : judge(jobSet, suspects);
}

/** The first rule that matches any of these Jobs wins. */
function judge(jobSet: JobSet, failed: readonly FailedJob[]): Verdict | undefined {
  const failures = failed.map(failureOf);
  const candidatesFor = indexOf(failures);
  for (const rule of jobSet.spec.failurePolicy?.rules ?? []) {
    const culprit = earliest(withMatchingMessage(rule, candidatesFor(rule)));
    if (culprit) return { action: rule.action, rule, culprit };
  }
  const culprit = earliest(failures);
  return culprit && { action: 'RestartJobSet', culprit };
}

/** The opening of every message about a verdict. */
export function describeFailure({ culprit, rule }: Verdict): string {
  const { reason } = failureOf(culprit);
  // Anyone who may write a Job's status chooses its reason, and a condition's message has a limit.
  const cause = reason === '' ? '' : ` (${reason.slice(0, 128)})`;
  return `Job ${culprit.job.metadata.name} failed${cause}${rule ? ` and matched rule ${rule.name}` : ''}`;
}

/** Finds the failures that have a rule's targets and reasons, without visiting the others for each rule. */
function indexOf(failures: readonly Failure[]): (rule: FailureRule) => Failure[] {
  const byReason = (some: readonly Failure[]): [string, Failure[]][] => [
    ...Map.groupBy(some, ({ reason }) => reason),
  ];
  const ofAll = byReason(failures);
  const byEntry = Map.groupBy(failures, ({ of }) => of.entry.name);
  const ofEntry = new Map(byEntry.entries().map(([name, some]) => [name, byReason(some)]));
  return ({ targetReplicatedJobs = [], onJobFailureReasons }) => {
    const targets = [...new Set(targetReplicatedJobs)];
    const groups = targets.length === 0 ? ofAll : targets.flatMap((name) => ofEntry.get(name) ?? []);
    const isListed = filterOf(onJobFailureReasons);
    return groups.flatMap(([reason, some]) => (isListed(reason) ? some : []));
  };
}

function withMatchingMessage(rule: FailureRule, candidates: readonly Failure[]): readonly Failure[] {
  if (candidates.length === 0 || !rule.onJobFailureMessagePatterns?.length) return candidates;
  const patterns = rule.onJobFailureMessagePatterns.map(compilePattern);
  return candidates.filter(({ message }) => patterns.some((pattern) => pattern.isFoundIn(message)));
}

function earliest(failures: readonly Failure[]): FailedJob | undefined {
  return failures.reduce<Failure | undefined>(
    (first, one) => (first && first.rank <= one.rank ? first : one),
    undefined,
  )?.of;
}

function failureOf(failed: FailedJob): Failure {
  const { metadata } = failed.job;
  const condition = failureConditionOf(failed.job);
  return {
    of: failed,
    reason: condition?.reason ?? '',
    message: condition?.message ?? '',
    rank: `${condition?.lastTransitionTime ?? ''} ${metadata.name}`,
  };
}
