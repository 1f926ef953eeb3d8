// The failure of one pod, and the success of one step.
import { controllerUidOf, getPath, jobs, pods, type KubeObject, type Pod } from '@coxswain/sdk';
import { isLive } from '../../../nodes/pod-match.ts';
import { outcomeOf } from '../../outcome.ts';
import { nameOf, type Managed, type Member, type Scene } from '../../scene.ts';
import type { Trial } from '../../trial.ts';
import { canFail } from './applies.ts';

export const EXIT_CODE = 42;

/** A pod that is to fail, and how things stood before. */
export interface Victim {
  pod: Pod;
  /** Its Job, or the pod itself. */
  holder: Member;
  before: Scene;
  /** How many objects the witness had seen made. */
  made: number;
}

export const uidOf = ({ metadata }: KubeObject): string => metadata.uid;

export function hasOutcome({ plugin, workload }: Managed): boolean {
  return outcomeOf(plugin, workload) !== undefined;
}

function livePodsOf(scene: Scene, member: Member): Pod[] {
  return (member.kind.kind === pods.kind ? [member.object as Pod] : scene.podsOf(member)).filter(isLive);
}

/** The Jobs, and then the bare Pods, that run. */
function runningIn(scene: Scene): Member[] {
  return scene.members
    .filter((member) => canFail(member.kind) && livePodsOf(scene, member).length > 0)
    .sort((a, b) => nameOf(a.object).localeCompare(nameOf(b.object)));
}

export function chooseVictim({ scene, witness }: Trial): Victim {
  const holder = runningIn(scene).at(-1);
  if (!holder) throw new Error('no pod of a Job runs, and no bare Pod');
  return { pod: livePodsOf(scene, holder)[0] as Pod, holder, before: scene, made: witness.created.length };
}

export function hasVictim({ scene }: Trial): boolean {
  return runningIn(scene).length > 0;
}

export async function fail(trial: Trial, { pod }: Victim): Promise<void> {
  trial.note(`fail pod ${pod.metadata.name}`);
  trial.queue.isAtRest = false;
  await trial.rig.cluster.nodes.fail(pod, { exitCode: EXIT_CODE });
}

/** The next operator finds the failed pod, and what its Job has made of it, both at once. */
export async function failUnseen(trial: Trial): Promise<Victim> {
  await trial.operator.stop();
  const victim = chooseVictim(trial);
  await fail(trial, victim);
  await trial.until(function* () {
    const holder = holderNow(trial, victim);
    const isCounted = getPath(holder?.object, ['status', 'failed']) !== undefined;
    if (holder && !isCounted && !holder.kind.isFinished?.(holder.object))
      yield `${nameOf(holder.object)} does not show the failure`;
  });
  return victim;
}

export function holderNow({ scene }: Trial, { holder }: Victim): Member | undefined {
  return scene.members.find(({ object }) => uidOf(object) === uidOf(holder.object));
}

/** The workload whose child failed: the sample, or one below it. */
export function runnerOf({ scene }: Trial, { holder }: Victim): Managed | undefined {
  return scene.managed.find(({ workload }) => uidOf(workload) === controllerUidOf(holder.object));
}

/** Since the failure, less the pods with which the victim's own Job tried again. */
export function madeSince({ witness }: Trial, { made, holder }: Victim): KubeObject[] {
  return witness.created.slice(made).filter((object) => controllerUidOf(object) !== uidOf(holder.object));
}

/** Lets the first Job succeed that is not known to end the workload. Gives it, if there is one. */
export async function finishStep(trial: Trial): Promise<Member | undefined> {
  const { scene, subject } = trial;
  const step = runningIn(scene).find(
    (member) =>
      member.kind.kind === jobs.kind && !scene.podsOf(member).some((pod) => subject.endsWith?.(pod)),
  );
  if (!step) return undefined;
  trial.note(`let ${nameOf(step.object)} succeed`);
  const release = trial.rig.cluster.nodes.keepFinishing((pod) => controllerUidOf(pod) === uidOf(step.object));
  await trial
    .until(function* () {
      const job = trial.scene.jobs.find((each) => uidOf(each) === uidOf(step.object));
      if (job && !jobs.isFinished?.(job)) yield `${nameOf(job)} does not succeed`;
    })
    .finally(release);
  await settleEitherWay(trial);
  return step;
}

/** Waits until the workload runs, or has finished. */
export function settleEitherWay(trial: Trial): Promise<void> {
  return trial.until(() =>
    trial.complaintsAgainst(trial.scene.managed.some(hasOutcome) ? 'finished' : 'running'),
  );
}
