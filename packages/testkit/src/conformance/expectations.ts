// Each function yields the ways in which a scene is not yet as it should be.
import { controllerUidOf, getPath, isConditionTrue, jobs, type Job, type Pod } from '@coxswain/sdk';
import { hasEnded, isLive } from '../nodes/pod-match.ts';
import { serialOf } from './admissions.ts';
import { countPathOf, suspendPathOf } from './declared.ts';
import { outcomeOf } from './outcome.ts';
import { hasSettled, isAtZero } from './scaled.ts';
import { nameOf, type Member, type Scene } from './scene.ts';

function isPaused({ kind, object }: Member): boolean {
  if (isAtZero({ kind, object })) return true;
  const path = suspendPathOf(kind);
  return path !== undefined && getPath(object, path) === true;
}

function mayRun({ kind, object }: Member): boolean {
  return kind.lifecycle !== undefined && !kind.isFinished?.(object);
}

function* terminating({ members, pods }: Scene): Iterable<string> {
  for (const object of [...members.map((member) => member.object), ...pods]) {
    if (object.metadata.deletionTimestamp) yield `${nameOf(object)} is still terminating`;
  }
}

/** The children that the plugins describe exist, and where the workload runs, they are started. */
export function* childrenExist(scene: Scene, state: 'running' | 'stopped'): Iterable<string> {
  for (const managed of scene.managed) {
    const { plugin, workload } = managed;
    if (outcomeOf(plugin, workload)) continue;
    const observed = scene.observedBy(managed);
    for (const { kind, name, held, outdated, ...described } of plugin.children(workload, observed)) {
      const startsWhenMade = kind.lifecycle?.type === 'recreate' || plugin.suspension.queuedThroughChild;
      if (held || (observed.suspended && kind.lifecycle && startsWhenMade)) continue;
      const object = observed.child(kind, name);
      if (!object && !observed.borrowed(kind, name)) yield `${kind.kind} ${name} is missing`;
      if (object && outdated) yield `${nameOf(object)} is still to be replaced`;
      if (object && state === 'running' && mayRun({ kind, object }) && isPaused({ kind, object })) {
        const countPath = countPathOf(kind);
        const asksForNone = countPath && getPath(described.build({ pods: {}, podSet: {} }), countPath) === 0;
        if (!asksForNone) yield `${nameOf(object)} is still suspended`;
      }
    }
  }
}

/** The counts are checked against the pods too, since the kind's own `isRolledOut` is under test. */
function* scaledChildrenSettle(scene: Scene): Iterable<string> {
  for (const member of scene.members) {
    const { kind, object } = member;
    const countPath = countPathOf(kind);
    if (!countPath || !mayRun(member)) continue;
    if (!hasSettled(member))
      yield `${nameOf(object)} has not ${isAtZero(member) ? 'come to rest' : 'rolled out'}`;
    // A replica of another project's kind may be many pods.
    if (kind.group !== 'apps') continue;
    const [wanted, own] = [getPath(object, countPath) as number, scene.podsOf(member).filter(isLive).length];
    if (own !== wanted) yield `${nameOf(object)} wants ${wanted} pods, and has ${own}`;
  }
}

/** With no `serial`, no queue edits the workload. */
export function* podsRun(scene: Scene, serial: number | undefined): Iterable<string> {
  const live = scene.pods.filter(isLive);
  for (const pod of live) {
    if (serial !== undefined && serialOf(pod) !== serial)
      yield `${nameOf(pod)} still runs as admission ${serialOf(pod)} placed it`;
    if (pod.status?.phase !== 'Running') yield `${nameOf(pod)} is ${pod.status?.phase}`;
  }
  for (const job of scene.jobs.filter(({ spec }) => !spec.suspend)) {
    if (jobs.isFinished?.(job)) continue;
    const wanted = podsWantedBy(job);
    const own = live.filter((pod) => controllerUidOf(pod) === job.metadata.uid).length;
    const { active = 0, ready = 0 } = job.status ?? {};
    if ([own, active, ready].some((count) => count !== wanted)) {
      yield `${nameOf(job)} wants ${wanted} pods, has ${own}, and counts ${active} active and ${ready} ready`;
    }
  }
  yield* scaledChildrenSettle(scene);
  if (live.length === 0) yield 'no pod runs';
  yield* terminating(scene);
}

function podsWantedBy({ spec: { parallelism = 1, completions = Infinity }, status }: Job): number {
  return Math.min(parallelism, completions - (status?.succeeded ?? 0));
}

export function* podsHaveStopped(scene: Scene): Iterable<string> {
  for (const pod of scene.pods) if (!hasEnded(pod)) yield `${nameOf(pod)} has not stopped`;
  for (const member of scene.members) {
    if (mayRun(member) && !isPaused(member)) yield `${nameOf(member.object)} is not suspended`;
  }
  for (const job of scene.jobs) {
    const { conditions, active, ready, terminating: leaving } = job.status ?? {};
    const isAtRest = isConditionTrue(conditions, 'Suspended') || jobs.isFinished?.(job);
    if (!isAtRest || active || ready || leaving) yield `${nameOf(job)} has not come to rest`;
  }
  yield* scaledChildrenSettle(scene);
  yield* terminating(scene);
}

/** An ordered StatefulSet deletes a pod only when the one before has gone, so one pod stands for all of a scaled child's. */
export function undeletedPods(scene: Scene, isDue: (pod: Pod) => boolean = () => true): string[] {
  const emptying = scene.members
    .filter(({ kind }) => countPathOf(kind))
    .map((member) => scene.podsOf(member))
    .filter((pods) => pods.some(({ metadata }) => metadata.deletionTimestamp))
    .flat();
  return scene.pods
    .filter((pod) => isDue(pod) && !pod.metadata.deletionTimestamp && !emptying.includes(pod))
    .map(({ metadata }) => `pod ${metadata.name} is not deleted`);
}

/** It has an outcome, and nothing is left that its plugins would clean up. */
export function* hasFinished(scene: Scene): Iterable<string> {
  if (!outcomeOf(scene.top.plugin, scene.top.workload))
    yield `${nameOf(scene.top.workload)} has not finished`;
  for (const managed of scene.managed) {
    const { plugin, workload } = managed;
    if (!outcomeOf(plugin, workload)) continue;
    const observed = scene.observedBy(managed);
    for (const member of scene.members) {
      if (controllerUidOf(member.object) !== workload.metadata.uid) continue;
      const cleanup =
        plugin.cleanup?.(workload, member.object, observed) ?? (mayRun(member) ? 'delete' : 'keep');
      const isDue = cleanup === 'delete' || (cleanup === 'stop' && mayRun(member) && !isPaused(member));
      if (isDue) yield `${nameOf(member.object)} has not been cleaned up`;
    }
  }
  yield* terminating(scene);
}
