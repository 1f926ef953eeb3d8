// When an attempt is ready, and when it has taken too long to start or to make progress.
import { isPaused } from '../plan/child-state.ts';
import { quoted } from './cause.ts';
import { stamp, timeOf } from './history.ts';
import type { PodFacts } from './pod-facts.ts';
import { describeDuration } from './policy.ts';
import type { Attempt, Cause } from './resource.ts';
import { allUnitsOf, completionTimeOf, type Scene } from './scene.ts';
import { AVOIDANCE_PATIENCE_MS } from './timings.ts';
import { hasSucceeded, isLive, isReady, type Unit } from './units.ts';

const MAX_SAMPLED_ROLES = 4;

/** Puts rank 10 after rank 9. */
const sortKeyOf = ({ metadata }: PodFacts): string =>
  metadata.name.replace(/\d+/g, (digits) => digits.padStart(9, '0'));

const isUp = (unit: Unit): boolean => !isPaused(unit.kind, unit.object) && isReady(unit);
const present = (units: readonly Unit[]): Unit[] => units.filter(({ isGone }) => !isGone);

/** When all pods became ready, if they are. */
export function readyTimeOf(scene: Scene, attempt: Attempt): number | undefined {
  const all = present(allUnitsOf(scene));
  if (all.length === 0 || !all.every(isUp) || scene.family.others.some(({ units }) => units.length === 0))
    return undefined;
  const { owned } = scene.input;
  const isComplete = scene
    .listed()
    ?.children.every(({ kind, name, outdated }) => !outdated && owned.named(kind, name));
  if (!isComplete) return undefined;
  const last = all.reduce(
    (most, { pods }) => pods.reduce((max, { readyAt = 0 }) => Math.max(max, readyAt), most),
    0,
  );
  return Math.max(Math.min(last || Infinity, scene.alarm.now), Date.parse(attempt.startedAt));
}

function livePodsOf(scene: Scene): PodFacts[] {
  return allUnitsOf(scene).flatMap(({ pods }) => pods.filter(isLive));
}

export function startTimeoutOf(scene: Scene, attempt: Attempt): Cause | undefined {
  const { policy, alarm, inquiries, units } = scene;
  if (policy.startTimeout === undefined || attempt.readyAt !== undefined) return undefined;
  // An attempt that was found running may have been ready for days, so time counts only while we watch.
  let from = inquiries.since('attempt', String(attempt.number));
  const listed = scene.listed();
  if (!listed) return undefined;
  const steps = units.filter((unit) => listed.childOf(unit)?.runsFirst && hasSucceeded(unit));
  if (steps.length < listed.children.filter(({ runsFirst }) => runsFirst).length) return undefined;
  for (const { object, pods } of steps)
    from = pods.reduce(
      (last, { endedAt = 0 }) => Math.max(last, endedAt),
      Math.max(from, timeOf(completionTimeOf(object)) ?? 0),
    );
  // Another member judges its own pods.
  if (units.length >= listed.children.length && present(units).every(isUp)) return undefined;
  if (!alarm.hasPassed(from + policy.startTimeout)) return undefined;

  const waiting = livePodsOf(scene).filter(({ readyAt }) => readyAt === undefined);
  const pod = waiting.find(({ obstacle }) => obstacle) ?? waiting[0];
  const why = pod?.obstacle ? `: ${pod.obstacle.reason}: ${quoted(pod.obstacle.message)}` : '';
  const example = pod ? `, such as ${pod.metadata.name}${pod.node ? ` on node ${pod.node}` : ''}${why}` : '';
  const message = `not all pods were ready within ${describeDuration(policy.startTimeout)}${example}`;
  return { class: 'StartTimeout', at: stamp(alarm.now), message };
}

/**
 * The first pod of each role, since any role may be the one that prints, and the second and the last of all. Some
 * trainers print only from the last rank. Children of one role have names that differ only in their numbers.
 */
function sampleOf(units: readonly Unit[]): PodFacts[] {
  const sorted = units
    .flatMap(({ object, pods }) => {
      const role = object.metadata.name.replace(/\d+/g, '');
      const running = pods.filter((pod) => isLive(pod) && pod.phase === 'Running');
      return running.map((pod) => ({ pod, role, key: sortKeyOf(pod) }));
    })
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  const firsts = Array.from(Map.groupBy(sorted, ({ role }) => role).values(), ([first]) => first);
  const chosen = new Set([...firsts.slice(0, MAX_SAMPLED_ROLES), sorted[1], sorted.at(-1)]);
  return [...chosen].flatMap((each) => each?.pod ?? []);
}

export function stallOf(scene: Scene, attempt: Attempt): Cause | undefined {
  const { policy, alarm, inquiries, family } = scene;
  if (policy.stallTimeout === undefined || attempt.readyAt === undefined) return undefined;
  const { isStalled, checkAfterMs } = inquiries.progressOf({
    attempt: attempt.number,
    timeoutMs: policy.stallTimeout,
    pods: sampleOf(allUnitsOf(scene)),
    pattern: policy.progressPattern,
    report: family.root.plugin.failures?.progress?.(family.root.workload),
  });
  alarm.ringIn(checkAfterMs);
  const message = `there was no sign of progress for ${describeDuration(policy.stallTimeout)}`;
  return isStalled ? { class: 'Stalled', at: stamp(alarm.now), message } : undefined;
}

/** Whether the nodes that the attempt avoids may be what a pod lacks. */
export function fitsNowhere(scene: Scene, { avoidedNodes, readyAt }: Attempt): boolean {
  if (!avoidedNodes?.length || readyAt !== undefined) return false;
  return livePodsOf(scene).some(
    ({ obstacle }) =>
      obstacle?.isScheduled === false && scene.alarm.hasPassed(obstacle.since + AVOIDANCE_PATIENCE_MS),
  );
}
