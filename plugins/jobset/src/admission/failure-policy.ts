import type { Configuration, Finding } from '@coxswain/sdk';
import { entriesOf, replicasOf } from '../entries.ts';
import type { FailureRule, JobSet } from '../resource.ts';
import { restartsInPlace } from '../restarts/in-place.ts';
import { compilePattern, MAX_PATTERN_SIZE, patternSize } from '../restarts/patterns.ts';
import { restartsOneJob } from '../restarts/verdict.ts';
import { MAX_JOB_COUNTERS } from '../schema/status.ts';
import { MAX_INT32 } from './entries.ts';
import { checkTargets, entryField, invalidIf } from './findings.ts';

const RULES = 'spec.failurePolicy.rules';
const MAX_RULE_NAME_LENGTH = 128;
/** A rule's name becomes part of a condition's reason. */
const RULE_NAME = /^[A-Za-z](?:[\w,:]*\w)?$/;
const JOB_FAILURE_REASONS = [
  'BackoffLimitExceeded',
  'DeadlineExceeded',
  'FailedIndexes',
  'MaxFailedIndexesExceeded',
  'PodFailurePolicy',
];

export function* checkFailurePolicy(
  jobSet: JobSet,
  entryNames: ReadonlySet<string>,
  { gates }: Configuration,
): Iterable<Finding> {
  const rules = jobSet.spec.failurePolicy?.rules ?? [];
  const taken = new Set<string>();
  for (const [position, rule] of rules.entries()) {
    const field = `${RULES}[${position}]`;
    yield* checkRuleName(rule.name, taken, `${field}.name`);
    yield* checkReasons(rule, field);
    yield* checkTargets(field, rule.targetReplicatedJobs, entryNames);
    if (restartsOneJob(rule.action) && !gates.RestartJob)
      yield needsGate(`${field}.action`, rule.action, 'RestartJob');
    taken.add(rule.name);
  }
  yield* checkPatterns(rules);
  if (rules.some(({ action }) => restartsOneJob(action))) yield* checkCountable(jobSet);

  if (!restartsInPlace(jobSet)) return;
  if (gates.InPlaceRestart) yield* checkRestartableInPlace(jobSet);
  else yield needsGate('spec.failurePolicy.restartStrategy', 'InPlaceRestart', 'InPlaceRestart');
}

function needsGate(field: string, value: string, gate: string): Finding {
  return { type: 'Forbidden', field, message: `${value} needs the feature gate ${gate}, which is off` };
}

function* checkRuleName(name: string, taken: ReadonlySet<string>, field: string): Iterable<Finding> {
  if (taken.has(name))
    yield { type: 'Duplicate', field, message: `another rule is named ${JSON.stringify(name)}` };
  if (name.length > MAX_RULE_NAME_LENGTH) {
    yield { type: 'TooLong', field, message: `must be no more than ${MAX_RULE_NAME_LENGTH} characters` };
  } else if (!RULE_NAME.test(name)) {
    const fault =
      "must be letters, digits, '_', ',' and ':', starting with a letter and not ending with ',' or ':'";
    yield* invalidIf(field, name, fault);
  }
}

function* checkReasons({ onJobFailureReasons = [] }: FailureRule, field: string): Iterable<Finding> {
  for (const [position, reason] of onJobFailureReasons.entries()) {
    if (JOB_FAILURE_REASONS.includes(reason)) continue;
    const message = `${JSON.stringify(reason)} is not one of ${JOB_FAILURE_REASONS.join(', ')}`;
    yield { type: 'NotSupported', field: `${field}.onJobFailureReasons[${position}]`, message };
  }
}

function* checkPatterns(rules: readonly FailureRule[]): Iterable<Finding> {
  let size = 0;
  for (const [rulePosition, { onJobFailureMessagePatterns = [] }] of rules.entries()) {
    for (const [position, pattern] of onJobFailureMessagePatterns.entries()) {
      const field = `${RULES}[${rulePosition}].onJobFailureMessagePatterns[${position}]`;
      size += Math.max(patternSize(pattern), 1);
      if (size > MAX_PATTERN_SIZE) {
        const message = `the patterns of a JobSet must not exceed ${MAX_PATTERN_SIZE} characters once counted repeats are spelled out`;
        yield { type: 'TooLong', field, message };
        return;
      }
      const { fault } = compilePattern(pattern);
      if (fault)
        yield { type: 'Warning', field, message: `is not an RE2 pattern and will match nothing: ${fault}` };
    }
  }
}

function* checkCountable(jobSet: JobSet): Iterable<Finding> {
  for (const [position, entry] of entriesOf(jobSet).entries()) {
    if (replicasOf(entry) <= MAX_JOB_COUNTERS) continue;
    const message = `must be no more than ${MAX_JOB_COUNTERS} when a failure rule restarts single Jobs`;
    yield { type: 'Invalid', field: `${entryField(position)}.replicas`, message };
  }
}

/** The agents count on a fixed number of pods, which the Job controller replaces one for one and for ever. */
function* checkRestartableInPlace(jobSet: JobSet): Iterable<Finding> {
  for (const [position, { template }] of entriesOf(jobSet).entries()) {
    const { backoffLimit, podReplacementPolicy, completions, parallelism } = template.spec ?? {};
    const must = (name: string, rule: string): Finding => ({
      type: 'Invalid',
      field: `${entryField(position)}.template.spec.${name}`,
      message: `must be ${rule} with the restart strategy InPlaceRestart`,
    });
    if (backoffLimit !== MAX_INT32) yield must('backoffLimit', String(MAX_INT32));
    if (podReplacementPolicy !== 'Failed') yield must('podReplacementPolicy', 'Failed');
    if (completions === undefined || completions !== parallelism)
      yield must('completions', 'set and equal to parallelism');
  }
}
