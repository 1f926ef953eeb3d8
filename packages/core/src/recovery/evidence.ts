// Which pod failed first.
import { failureConditionOf, getPath, type KubeObject, type Observed } from '@coxswain/sdk';
import { openAttemptOf, stamp, timeOf } from './history.ts';
import { hasEnded, type Failure, type PodFacts } from './pod-facts.ts';
import type { Attempt, History } from './resource.ts';
import {
  DELETION_GAP_MS,
  FAILURE_GAP_MS,
  JUDGEMENT_MS,
  MAX_SETTLING_MS,
  NODE_SILENCE_MS,
} from './timings.ts';
import { hasSucceeded, isBare, isFailing, titleOf, type Unit } from './units.ts';

export interface Evidence extends Failure {
  readonly pod: PodFacts;
  readonly unit: Unit;
  /** When it showed, where that is later than `at`. */
  readonly noticedAt?: number;
}

/** Within one second, a pod that was hit from outside is likelier the cause than one that gave up. */
function suspicionOf({ class: sort, exitCode = 0, isDeletion }: Failure): number {
  if (isDeletion) return 4;
  if (sort !== 'Application') return sort === 'Infrastructure' ? 0 : 1;
  return exitCode > 128 && exitCode !== 143 ? 2 : 3;
}

function compareFailures(a: Failure, b: Failure): number {
  return a.at - b.at || suspicionOf(a) - suspicionOf(b);
}

/** Earliest first. Versions rise with each write, so they tell which kubelet reported first. */
export function evidenceIn(units: readonly Unit[], isNodeLost: (node: string) => boolean): Evidence[] {
  const found: Evidence[] = [];
  for (const unit of units) {
    for (const pod of unit.pods) {
      const { failure, silentSince, node } = pod;
      // A retry made up for it. But a pod that exits with 0 when it is drained still leaves its peers alone.
      if (pod.phase === 'Failed' && hasSucceeded(unit)) continue;
      const isFinal =
        failure && !failure.isDeletion && !failure.isRestarted && failure.class !== 'Infrastructure';
      if (silentSince !== undefined && node && !isFinal && isNodeLost(node)) {
        const at = Math.max(silentSince - NODE_SILENCE_MS, pod.createdAt);
        const message = 'its node is unreachable or gone';
        found.push({
          class: 'Infrastructure',
          at,
          noticedAt: silentSince,
          reason: 'NodeLost',
          message,
          pod,
          unit,
        });
      } else if (failure) {
        found.push({ ...failure, pod, unit });
      }
    }
  }
  return found.sort(
    (a, b) =>
      compareFailures(a, b) ||
      Number(a.pod.metadata.resourceVersion) - Number(b.pod.metadata.resourceVersion) ||
      (a.pod.metadata.name < b.pod.metadata.name ? -1 : 1),
  );
}

/** Whether nothing has made up for it: its pod is not replaced or restarted, or its child has given up. */
export function isStanding(evidence: Evidence): boolean {
  const { unit, pod, isDeletion, isRestarted, reason } = evidence;
  if (isDeletion || isRestarted) return false;
  return isFailing(unit) || (!pod.isGone && (isBare(unit.kind) || reason === 'NodeLost'));
}

/** When the first of these children began to fail, or the first failure that stands happened. */
export function onsetOf(units: readonly Unit[], evidence: readonly Evidence[], now: number): number {
  return units.reduce(
    (first, { object }) => Math.min(first, timeOf(failureConditionOf(object)?.lastTransitionTime) ?? now),
    Math.min(evidence.find(isStanding)?.at ?? now, now),
  );
}

/** The unbroken run of failures that leads up to `onset`, and all that followed. */
export function runUpTo(onset: number, evidence: readonly Evidence[]): Evidence[] {
  let [start, reached] = [evidence.length, onset];
  for (let index = start - 1; index >= 0; index--) {
    const { at, isDeletion, noticedAt = at } = evidence[index] as Evidence;
    if (reached - noticedAt > (isDeletion ? DELETION_GAP_MS : FAILURE_GAP_MS)) continue;
    // A deletion after the onset is a consequence.
    if (isDeletion && at > onset) continue;
    [start, reached] = [index, Math.min(reached, at)];
  }
  const run = evidence.slice(start);
  // The other deletions are how the survivors were stopped.
  return run.filter((each, index) => index === 0 || !each.isDeletion);
}

/** Most Jobs count a pod as failed once it is deleted, and do not wait for it to end. */
function judgesAtDeletion({ object }: Unit): boolean {
  return getPath(object, ['spec', 'podReplacementPolicy']) === 'TerminatingOrFailed';
}

type Noted = NonNullable<Attempt['retried']>;

/** Whether a run of failures that the history has noted leads up to this time. */
export function leadsUpTo({ first, lastAt }: Noted, time: number): boolean {
  return Date.parse(first.at) <= time && time - Date.parse(lastAt) <= FAILURE_GAP_MS;
}

/**
 * The failure that the history holds for the children as they are. A restart is in the history before the workload's
 * status counts it, and must be judged the same way again.
 */
export function notedIn(history: History | undefined, ownRestarts: number): Noted | undefined {
  const open = openAttemptOf(history);
  const { cause, endedAt } = history?.attempts.at(-2) ?? {};
  const isAhead = (open?.ownRestarts ?? 0) > ownRestarts;
  return isAhead && cause && endedAt ? { first: cause, lastAt: endedAt } : open?.retried;
}

/** The failing child whose pod failed first, where only the history still knows of that pod. */
function holderOf(
  noted: Noted,
  units: readonly Unit[],
  evidence: readonly Evidence[],
  reached: number,
): Unit | undefined {
  const { child, pod } = noted.first;
  if (pod === undefined || !leadsUpTo(noted, reached)) return undefined;
  if (evidence.some((each) => each.pod.metadata.name === pod)) return undefined;
  return units.find((unit) => titleOf(unit) === child && isFailing(unit));
}

/** For a plugin whose own policy asks which child is to blame. */
export function firstFailedAmong<C extends KubeObject>(
  children: readonly C[],
  all: readonly Unit[],
  isNodeLost: (node: string) => boolean,
  now: number,
  noted?: Noted,
): ReturnType<NonNullable<Observed['firstFailed']>> & { children: C[] } {
  const asked = new Set<KubeObject>(children);
  const units = all.filter(({ object }) => asked.has(object));
  const evidence = evidenceIn(units, isNodeLost);
  const onset = onsetOf(units, evidence, now);
  const run = runUpTo(onset, evidence);
  const [first] = run;
  const holder = noted && holderOf(noted, units, evidence, first?.at ?? onset);
  if (holder) {
    const isTied = (each: Evidence): boolean =>
      stamp(each.at) === noted.first.at && each.class === noted.first.class;
    return {
      children: [...new Set([holder, ...run.filter(isTied).map(({ unit }) => unit)])].map(
        ({ object }) => object as C,
      ),
    };
  }
  if (!first) return { children: [] };
  const tied = run.filter((each) => compareFailures(first, each) === 0);
  const settlesAt = tied.reduce((last, { pod, unit, at, noticedAt = at }) => {
    const isEnding = pod.deletion && !hasEnded(pod) && !pod.isGone && !judgesAtDeletion(unit);
    const endsAt = (isEnding ? pod.deletion.dueAt : pod.endedAt) ?? noticedAt;
    return Math.max(last, Math.min(endsAt, noticedAt + MAX_SETTLING_MS) + JUDGEMENT_MS);
  }, 0);
  return { children: [...new Set(tied.map(({ unit }) => unit.object as C))], settlesAt: new Date(settlesAt) };
}
