// Which failures belong to an attempt, what they add up to, and whose they are to handle.
import { failureConditionOf, findCondition, type Workload } from '@coxswain/sdk';
import { isTerminating, scaleLifecycleOf } from '../plan/child-state.ts';
import { statusOf } from '../plugin/status.ts';
import { causeOf, followersOf } from './cause.ts';
import { evidenceIn, isStanding, leadsUpTo, onsetOf, runUpTo, type Evidence } from './evidence.ts';
import { stamp, timeOf } from './history.ts';
import { shortened } from './pod-facts.ts';
import type { Attempt, Cause, History } from './resource.ts';
import { nodeCheckOf, type Scene } from './scene.ts';
import { FAILURE_GAP_MS, JUDGEMENT_MS, RECHECK_MS } from './timings.ts';
import { hasSucceeded, isBare, isFailing, isReady, titleOf, type Unit } from './units.ts';

/** A plugin's policy may look at every child, so it is asked about only so many of the earliest and the latest. */
const ASKED_AT_EACH_END = 4;

export interface Finding {
  readonly cause: Cause;
  /** Absent for a cause that is known only from a child's status, or from the history. */
  readonly first?: Evidence | undefined;
}

export interface Casualties {
  readonly evidence: readonly Evidence[];
  readonly failing: readonly Unit[];
}

export function allCasualtiesOf(scene: Scene, units = scene.units): Casualties {
  return {
    evidence: evidenceIn(units, nodeCheckOf(scene, RECHECK_MS)),
    failing: units.filter((unit) => !unit.isGone && isFailing(unit)),
  };
}

/**
 * Those of the open attempt. `isRestarting` says that the plugin has just declared its children outdated, so that
 * they still count. What it replaces singly counts too.
 */
export function casualtiesOf(scene: Scene, history: History, isRestarting = false): Casualties {
  const all = allCasualtiesOf(scene);
  if (all.evidence.length + all.failing.length === 0) return all;
  const [previous, open] = [history.attempts.at(-2), history.attempts.at(-1)];
  const [endedAt = -Infinity, startedAt = 0] = [timeOf(previous?.endedAt), timeOf(open?.startedAt)];
  const isCurrent = (unit: Unit): boolean =>
    isBare(unit.kind) ||
    (!isTerminating(unit.object) && (isRestarting || !scene.listed()?.childOf(unit)?.outdated));
  const isNew = (each: Evidence): boolean => {
    const { at, noticedAt = at, pod, unit, isDeletion } = each;
    if (isDeletion)
      return at >= startedAt && pod.createdAt >= endedAt && (previous === undefined || at > endedAt);
    if (isStanding(each) && !isTerminating(unit.object)) return true;
    // While a suspension stops one pod after another, the rest fail for want of their peers.
    if (previous?.outcome === 'Suspended' && pod.createdAt <= endedAt && at <= startedAt) return false;
    // A recovery has left no older pod.
    if (previous?.outcome === 'Recovered' && open?.isRestart && !unit.isGone) return true;
    // A pod's name comes back, and times have whole seconds.
    const wasTheCause = previous?.cause?.pod === pod.metadata.name && previous.cause.at === stamp(at);
    return !wasTheCause && (noticedAt > endedAt || (pod.createdAt >= endedAt && !unit.isGone));
  };
  return {
    evidence: all.evidence.filter((each) => isCurrent(each.unit) && isNew(each)),
    failing: all.failing.filter((unit) => isCurrent(unit) && !isTerminating(unit.object)),
  };
}

/** A child's deadline stands, whatever else has failed before it or because of it. */
export function isOutOfTime({ object }: Unit): boolean {
  return failureConditionOf(object)?.reason === 'DeadlineExceeded';
}

export function findingFor(scene: Scene, first: Evidence, run: readonly Evidence[]): Finding {
  const listed = scene.listed();
  return { first, cause: causeOf(first, run, listed?.childOf(first.unit), listed?.podSets() ?? []) };
}

/** The failures that the attempt has noted, unless the child of the first has succeeded since. */
export function retriedIn({ units }: Scene, { retried }: Attempt): Attempt['retried'] {
  const isMadeUpFor =
    retried && units.some((unit) => titleOf(unit) === retried.first.child && hasSucceeded(unit));
  return isMadeUpFor ? undefined : retried;
}

/** What led up to `onset`. By default that is the first failure that stands, or else this moment. */
export function findingOf(
  scene: Scene,
  attempt: Attempt,
  { evidence, failing }: Casualties,
  onset?: number,
): Finding | undefined {
  const { now } = scene.alarm;
  const from = Math.min(onset ?? now, onsetOf(failing, evidence, now));
  const run = runUpTo(from, evidence);
  const [first] = run;
  const retried = retriedIn(scene, attempt);
  // A pod shows only the last end of each container, and may have gone.
  const isNoted = retried && leadsUpTo(retried, first?.at ?? from);
  const isSame = first && !first.isDeletion && retried?.first.at === stamp(first.at);
  if (isNoted && !isSame)
    return { cause: { ...retried.first, followers: followersOf(retried.first.pod, run) } };
  const unit = failing.find(isOutOfTime) ?? failing[0];
  const { reason, message } = (unit && failureConditionOf(unit.object)) ?? {};
  // A Job that is out of time deletes its pods in the same second.
  if (first && !(first.isDeletion && reason === 'DeadlineExceeded')) return findingFor(scene, first, run);
  return (
    unit && {
      cause: {
        class: 'Application',
        at: stamp(from),
        child: titleOf(unit),
        reason: shortened(reason, 128),
        message: shortened(message),
      },
    }
  );
}

/** For a workload that fails with no pod to blame, as at a deadline. */
export function findingIn(failed: Workload, now: number): Finding {
  const { reason, message } = findCondition(statusOf(failed).conditions, 'Failed') ?? {};
  return {
    cause: {
      class: 'Application',
      at: stamp(now),
      reason: shortened(reason, 128),
      message: shortened(message),
    },
  };
}

/** What the workload's own policy makes of a failure. */
export function ownPolicyOn(scene: Scene, unit: Unit, isRestarted = false): 'retries' | 'fails' | undefined {
  const { parent, observed } = scene.input;
  if (isOutOfTime(unit)) return 'fails';
  const { failures } = parent.active.plugin;
  if (failures?.policy)
    return failures.policy(parent.workload, { child: unit.object, isRestarted }, observed);
  // The controller of a Deployment replaces its pods for ever, and a plugin that calls a child outdated replaces it.
  return scaleLifecycleOf(unit.kind) || scene.listed()?.childOf(unit)?.outdated ? 'retries' : undefined;
}

/** Its last pod has succeeded, and its controller is about to say so. The end of a leader often fails the others. */
function isCompleting({ kind, object, pods }: Unit, { alarm }: Scene): boolean {
  if (isBare(kind) || pods.length === 0 || kind.isFinished?.(object) !== false) return false;
  if (!pods.every(({ phase }) => phase === 'Succeeded')) return false;
  return !alarm.hasPassed(pods.reduce((last, { endedAt = 0 }) => Math.max(last, endedAt), 0) + JUDGEMENT_MS);
}

/**
 * Leaves out what was made up for long ago. A workload that is taken over, or gets an annotation, may have run well
 * for days beside a failed pod or with a container that was restarted. So an old failure counts only if its child has
 * not been ready since we began to look: a later drain, or a probe that fails, must not bring it back.
 */
export function stillRelevant({ alarm, inquiries }: Scene, evidence: readonly Evidence[]): Evidence[] {
  const ready = new Set([...new Set(evidence.map(({ unit }) => unit))].filter(isReady));
  const isCurrent = (each: Evidence): boolean =>
    isStanding(each) || alarm.now - (each.noticedAt ?? each.at) <= FAILURE_GAP_MS;
  const isUnmended = (each: Evidence): boolean => !isCurrent(each) && !ready.has(each.unit);
  const unmendedSince = inquiries.since('unmended', evidence.some(isUnmended) ? 'some' : undefined);
  const wasFoundSo = unmendedSince <= inquiries.since('policy', 'some');
  return evidence.filter((each) => isCurrent(each) || (wasFoundSo && isUnmended(each)));
}

/** When the first failure happened that the workload's own policy leaves to recovery. */
export function unhandledSince(scene: Scene, { evidence, failing }: Casualties): number | undefined {
  const failures = stillRelevant(scene, evidence).filter(({ isDeletion }) => !isDeletion);
  if (failures.length + failing.length === 0 || scene.units.some((unit) => isCompleting(unit, scene)))
    return undefined;
  if (failing.some(isOutOfTime)) return undefined;
  const asked = new Set([...failures.slice(0, ASKED_AT_EACH_END), ...failures.slice(-ASKED_AT_EACH_END)]);
  for (const { unit, isRestarted, at } of asked) {
    const answer = ownPolicyOn(scene, unit, isRestarted);
    if (answer !== 'retries') return answer === 'fails' ? undefined : at;
  }
  return failing[0] && ownPolicyOn(scene, failing[0]) === undefined ? scene.alarm.now : undefined;
}
