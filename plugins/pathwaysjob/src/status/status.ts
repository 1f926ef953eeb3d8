import { jobSets } from '@coxswain/plugin-jobset';
import type { JobSet } from '@coxswain/plugin-jobset';
import { findCondition, isConditionTrue, isInvalidChild, WorkloadError } from '@coxswain/sdk';
import type { Observed, Problem } from '@coxswain/sdk';
import { blueprintOf, UNKNOWN_MACHINE_TYPE } from '../children/blueprint.ts';
import type { PathwaysJob, PathwaysJobStatus } from '../resource.ts';
import type { PathwaysJobSettings } from '../settings.ts';
import { conditionsIn } from './conditions.ts';
import type { State } from './conditions.ts';

/** Several of a JobSet's conditions can be true at once. The first here is the one that counts. */
const STATE_BY_JOBSET_CONDITION: readonly (readonly [string, State['type']])[] = [
  ['Failed', 'Failed'],
  ['Completed', 'Completed'],
  ['Suspended', 'Suspended'],
  ['StartupPolicyInProgress', 'Pending'],
  ['StartupPolicyCompleted', 'Running'],
];

function isTerminal(type: string | undefined): boolean {
  return type === 'Completed' || type === 'Failed';
}

/** `terminalState` is no proof: upstream's operator also sets it after a passing error. */
export function isFinished(job: PathwaysJob): boolean {
  return (job.status?.conditions ?? []).some(({ type, status }) => isTerminal(type) && status === 'True');
}

/** A resumed JobSet goes on saying `Suspended` until its last Job resumes, which waits for the head to be ready. */
function isResuming({ spec, status }: JobSet): boolean {
  return spec.suspend === false && isConditionTrue(status?.conditions, 'StartupPolicyInProgress');
}

function stateOf(jobSet: JobSet): State | undefined {
  for (const [jobSetType, type] of STATE_BY_JOBSET_CONDITION) {
    if (type === 'Suspended' && isResuming(jobSet)) continue;
    const condition = findCondition(jobSet.status?.conditions, jobSetType);
    if (condition?.status !== 'True') continue;
    return {
      type,
      reason: condition.reason,
      message: condition.message,
      since: condition.lastTransitionTime,
    };
  }
  return undefined;
}

/** A fault that no retry can cure. The core retries any other, and sends an Event for both sorts. */
function permanentFault(
  job: PathwaysJob,
  problem: Problem,
  settings: PathwaysJobSettings,
): Omit<State, 'type'> | undefined {
  const { type, reason, message } = problem;
  // A state that the job has left stays in the list, as false.
  const hasRun = findCondition(job.status?.conditions, 'Running') !== undefined;
  if (isInvalidChild(problem) && !hasRun) return { reason: 'InvalidJobSet', message };
  if (reason === UNKNOWN_MACHINE_TYPE) return undefined;
  // The core also reports waits of its own as blocked.
  return type === 'blocked' && blueprintOf(job, settings) instanceof WorkloadError
    ? { reason, message }
    : undefined;
}

function stateWithoutJobSet(
  job: PathwaysJob,
  { problems, suspended, settings }: Observed<PathwaysJobSettings>,
): State | undefined {
  for (const problem of problems) {
    const fault = permanentFault(job, problem, settings);
    if (fault) return { type: 'Failed', ...fault };
  }
  if (!suspended) return undefined;
  return {
    type: 'Suspended',
    reason: 'SuspendedBeforeStart',
    message: 'no JobSet is created while spec.suspend is true',
  };
}

export function status(job: PathwaysJob, observed: Observed<PathwaysJobSettings>): PathwaysJobStatus {
  if (isFinished(job)) return {};
  const jobSet = observed.child(jobSets, job.metadata.name);
  const state = jobSet ? stateOf(jobSet) : stateWithoutJobSet(job, observed);
  const conditions = conditionsIn(state, job.status?.conditions ?? [], observed.now);
  const restarts = jobSet?.status?.restarts;
  const hasBegun = conditions.length > 0 || Boolean(restarts);
  return {
    conditions: hasBegun ? conditions : undefined,
    restarts: hasBegun ? restarts : undefined,
    terminalState: isTerminal(state?.type) ? state?.type : undefined,
  };
}
