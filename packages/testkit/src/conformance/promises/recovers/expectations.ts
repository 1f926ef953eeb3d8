// Each function yields the ways in which a recovery is not as it should be.
import { equalJson, isConditionTrue } from '@coxswain/sdk';
import { isLive } from '../../../nodes/pod-match.ts';
import { storedHistoryOf } from '../../history.ts';
import { conditionsOf, outcomeOf, SUCCESSES } from '../../outcome.ts';
import { nameOf, type Member } from '../../scene.ts';
import type { Trial } from '../../trial.ts';
import { EXIT_CODE, hasOutcome, madeSince, runnerOf, uidOf, type Victim } from './failure.ts';

/** The history has one attempt for each of these failures, in order, and counts each once. */
export function* countedOnce(trial: Trial, recovered: readonly Victim[], last?: Victim): Iterable<string> {
  const history = storedHistoryOf(trial);
  const told = history?.attempts.flatMap(({ outcome, cause }) =>
    outcome ? `${outcome} (${cause?.class}, pod ${cause?.pod}, exit code ${cause?.exitCode})` : [],
  );
  const wanted = [...recovered, ...(last ? [last] : [])].map(
    (victim) =>
      `${victim === last ? 'Failed' : 'Recovered'} (Application, pod ${victim.pod.metadata.name}, exit code ${EXIT_CODE})`,
  );
  if (!equalJson(told, wanted))
    yield `the history's attempts ended as ${JSON.stringify(told)}, and should have as ${JSON.stringify(wanted)}`;
  const counted = history && history.totals.recoveries + history.totals.infrastructureRecoveries;
  if (counted !== recovered.length)
    yield `the history counts ${counted} recoveries, for ${recovered.length} that were due`;
}

export function* goesOn({ scene }: Trial): Iterable<string> {
  for (const { plugin, workload } of scene.managed.filter(hasOutcome))
    yield `${nameOf(workload)} ended as ${outcomeOf(plugin, workload)} although a recovery was left`;
}

/** As many pods run as before, and none of them ran before. */
export function* runsAfresh(trial: Trial, { before }: Victim): Iterable<string> {
  yield* trial.complaintsAgainst('running');
  const [old, live] = [before.pods.filter(isLive), trial.scene.pods.filter(isLive)];
  for (const pod of live) if (old.map(uidOf).includes(uidOf(pod))) yield `${nameOf(pod)} was not restarted`;
  if (live.length !== old.length)
    yield `${live.length} pods run after the recovery, and ${old.length} did before`;
}

export function* madeOnce(trial: Trial, victim: Victim, step: Member | undefined): Iterable<string> {
  for (const [name, all] of Map.groupBy(madeSince(trial, victim), nameOf)) {
    if (step && name === nameOf(step.object)) yield `${name} had succeeded, and was made again`;
    if (all.length > 1) yield `${name} was made ${all.length} times for one failure`;
  }
}

/** The workload that ran the pod has failed and names it, and none above it has succeeded. */
export function* failsInOwnTerms(trial: Trial, victim: Victim): Iterable<string> {
  for (const { plugin, workload } of trial.scene.managed) {
    if (SUCCESSES.some((type) => isConditionTrue(conditionsOf(workload), type)))
      yield `${nameOf(workload)} ended as ${outcomeOf(plugin, workload)} although no recovery was left`;
  }
  const { name } = victim.pod.metadata;
  const runner = runnerOf(trial, victim);
  if (runner && hasOutcome(runner) && !JSON.stringify(runner.workload.status).includes(`pod ${name}`))
    yield `the status of ${nameOf(runner.workload)} does not say that pod ${name} was the cause`;
}
