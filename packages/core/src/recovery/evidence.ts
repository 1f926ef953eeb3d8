// Which pod failed first.
import { failureConditionOf, type KubeObject, type Observed } from '@coxswain/sdk';
import { timeOf } from './history.ts';
import { hasEnded, type Failure, type PodFacts } from './pod-facts.ts';
import {
  DELETION_GAP_MS,
  FAILURE_GAP_MS,
  JUDGEMENT_MS,
  MAX_SETTLING_MS,
  NODE_SILENCE_MS,
} from './timings.ts';
import { isBare, isFailing, type Unit } from './units.ts';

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

/** For a plugin whose own policy asks which child is to blame. */
export function firstFailedAmong<C extends KubeObject>(
  children: readonly C[],
  all: readonly Unit[],
  isNodeLost: (node: string) => boolean,
  now: number,
): ReturnType<NonNullable<Observed['firstFailed']>> & { children: C[] } {
  const asked = new Set<KubeObject>(children);
  const units = all.filter(({ object }) => asked.has(object));
  const evidence = evidenceIn(units, isNodeLost);
  const run = runUpTo(onsetOf(units, evidence, now), evidence);
  const [first] = run;
  if (!first) return { children: [] };
  const tied = run.filter((each) => compareFailures(first, each) === 0);
  const settlesAt = tied.reduce((last, { pod, at, noticedAt = at }) => {
    const isEnding = pod.deletion && !hasEnded(pod) && !pod.isGone;
    const endsAt = (isEnding ? pod.deletion.dueAt : pod.endedAt) ?? noticedAt;
    return Math.max(last, Math.min(endsAt, noticedAt + MAX_SETTLING_MS) + JUDGEMENT_MS);
  }, 0);
  return { children: [...new Set(tied.map(({ unit }) => unit.object as C))], settlesAt: new Date(settlesAt) };
}
