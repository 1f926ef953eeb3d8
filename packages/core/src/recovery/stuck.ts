// Why a workload cannot proceed. The first trouble found is told, so causes stand before their consequences.
import { failureConditionOf, type Problem } from '@coxswain/sdk';
import { isPaused, isTerminating } from '../plan/child-state.ts';
import { stuckConditionOf, type Notice } from '../plugin/stuck-condition.ts';
import { describeCause, quoted } from './cause.ts';
import { evidenceIn, isStanding } from './evidence.ts';
import { findingFor, ownPolicyOn } from './failures.ts';
import { timeOf } from './history.ts';
import type { PodFacts } from './pod-facts.ts';
import { isRoot, type Scene } from './scene.ts';
import { NOT_ENDING_AFTER_MS, OVERDUE_AFTER_MS, RECHECK_MS, STUCK_AFTER_MS } from './timings.ts';
import { isBare, isLive, isReady, runsPods, titleOf, type Unit } from './units.ts';

export interface Trouble extends Notice {
  /** The reconcile's own problem, which has its Event already. */
  readonly isTold?: boolean;
}

/** What the rest of the reconcile found. */
export interface Findings {
  readonly problems: readonly Problem[];
  /** Every child that should exist was tried. */
  readonly isComplete: boolean;
}

interface Search extends Scene {
  readonly findings: Findings;
  /** The children that should run and are not ready. */
  readonly waiting: readonly Unit[];
  readonly stored: Notice | undefined;
  /** Something that would tell is still being read. */
  isUnsure: boolean;
}

/** `subject` opens the message. While it is the same, so is the message, or every retry of a pull would cost a write. */
type Found = { reason: string; subject: string; detail: string; isTold?: boolean } | undefined;

const placeOf = ({ metadata, node }: PodFacts): string =>
  `Pod ${metadata.name}${node ? ` on node ${node}` : ''}`;
const sentence = (text: string | undefined): string => quoted(text, 600).replace(/\.$/, '');

/** Of several, the same one each time. */
function firstPod(units: readonly Unit[], matches: (pod: PodFacts) => boolean): PodFacts | undefined {
  let first: PodFacts | undefined;
  for (const { pods } of units) {
    for (const pod of pods)
      if (!pod.isGone && matches(pod) && (!first || pod.metadata.name < first.metadata.name)) first = pod;
  }
  return first;
}

/** For a trouble that has no time of its own. A stored condition shows that an earlier leader has waited already. */
function hasLasted(
  { inquiries, alarm, stored }: Search,
  reason: string,
  subject: string | undefined,
): boolean {
  const since = inquiries.since(reason, subject);
  return subject !== undefined && (stored?.reason === reason || alarm.hasPassed(since + STUCK_AFTER_MS));
}

function isNodeLost(search: Search, node: string | undefined): boolean {
  if (node === undefined) return false;
  const isLost = search.inquiries.isNodeLost(node);
  search.alarm.ringIn(RECHECK_MS);
  search.isUnsure ||= isLost === undefined;
  return isLost === true;
}

function refusedChild(search: Search): Found {
  // A member's owner hears of nothing but this condition.
  const isMember = !isRoot(search);
  const problem = search.findings.problems.find(
    ({ child, type }) => child ?? (isMember && type !== 'refused'),
  );
  if (!problem && !search.findings.isComplete) {
    search.isUnsure ||= search.stored?.reason === 'ChildRefused';
    return undefined;
  }
  const isDue =
    hasLasted(search, 'ChildRefused', problem && 'some') ||
    (isMember && problem?.invalidFields !== undefined);
  if (!problem || !isDue) return undefined;
  return { reason: 'ChildRefused', subject: sentence(problem.message), detail: '.', isTold: true };
}

function stuckMember({ input }: Search): Found {
  let found: Found;
  input.owned.forEach((kind, object) => {
    const condition = !found && runsPods(kind) && !isBare(kind) ? stuckConditionOf(object) : undefined;
    if (condition)
      found = {
        reason: condition.reason,
        subject: `${kind.kind} ${object.metadata.name}: ${quoted(condition.message, 900)}`,
        detail: '',
      };
  });
  return found;
}

function overduePod(search: Search): Found {
  const { alarm, units, waiting, history } = search;
  if (waiting.length === 0 && history?.restartsAt === undefined) return undefined;
  const pod = firstPod(
    units,
    ({ deletion }) => deletion !== undefined && alarm.hasPassed(deletion.dueAt + OVERDUE_AFTER_MS),
  );
  if (!pod) return undefined;
  const detail = isNodeLost(search, pod.node)
    ? 'Its node is unreachable or gone. Once the machine is off, delete the pod with --force, or have the operator do so with recovery.forceDeleteAfter.'
    : "Check its finalizers, and its node's kubelet.";
  return {
    reason: 'PodStuckTerminating',
    subject: `${placeOf(pod)} is past its grace period, and the workload waits for it to go. ${detail}`,
    detail: '',
  };
}

function lostNode(search: Search): Found {
  const pod = firstPod(
    search.units,
    (each) => each.silentSince !== undefined && !each.deletion && isNodeLost(search, each.node),
  );
  const detail = 'Bring the node back, or delete it once the machine is off.';
  return (
    pod && {
      reason: 'NodeLost',
      subject: `${placeOf(pod)} is lost: the node is unreachable or gone. `,
      detail,
    }
  );
}

function childNotEnding({ waiting, alarm }: Search): Found {
  const unit = waiting.find(({ kind, object }) => {
    const since = timeOf(failureConditionOf(object)?.lastTransitionTime);
    return since !== undefined && !kind.isFinished?.(object) && alarm.hasPassed(since + NOT_ENDING_AFTER_MS);
  });
  if (!unit) return undefined;
  const pod = firstPod([unit], ({ endedAt }) => endedAt === undefined);
  const holdUp = pod
    ? `${placeOf(pod)} has not ended. Check that node, and the pod's`
    : "Some pod has not ended. Check each pod's node,";
  const subject = `${titleOf(unit)} has failed (${quoted(failureConditionOf(unit.object)?.reason)}), and cannot end before its pods do. `;
  return { reason: 'ChildNotEnding', subject, detail: `${holdUp} grace period and finalizers.` };
}

function deadPod(search: Search): Found {
  const bare = search.waiting.filter(({ kind, object }) => isBare(kind) && !isTerminating(object));
  const dead = evidenceIn(bare, () => false).filter(isStanding);
  const [first] = dead;
  if (
    !first ||
    !search.alarm.hasPassed(first.at + OVERDUE_AFTER_MS) ||
    ownPolicyOn(search, first.unit) === 'retries'
  )
    return undefined;
  const cause = describeCause(findingFor(search, first, dead).cause);
  const fix = 'Delete the pod to have it made again, or set the annotation coxswain.dev/max-recoveries.';
  return {
    reason: 'PodDead',
    subject: `${placeOf(first.pod)} is dead, and nothing replaces it. `,
    detail: `${cause} ${fix}`,
  };
}

function blockedPod({ waiting, alarm }: Search): Found {
  const blocked = (isScheduled: boolean): PodFacts | undefined =>
    firstPod(
      waiting,
      ({ obstacle }) =>
        obstacle?.isScheduled === isScheduled && alarm.hasPassed(obstacle.since + STUCK_AFTER_MS),
    );
  const pod = blocked(false) ?? blocked(true);
  if (!pod?.obstacle) return undefined;
  const { isScheduled, reason, message } = pod.obstacle;
  if (!isScheduled) {
    const detail = `${sentence(message)}. Add or free nodes, or change what the pod asks for.`;
    return { reason: 'PodUnschedulable', subject: `${placeOf(pod)} cannot be scheduled: `, detail };
  }
  const fix = /Image|Registry/.test(reason)
    ? "Check the image's name and the pull secrets."
    : reason === 'CrashLoopBackOff'
      ? 'Read its log with kubectl logs --previous.'
      : 'Check the ConfigMaps, Secrets and volumes that it uses.';
  return {
    reason: 'PodCannotStart',
    subject: `${placeOf(pod)} cannot start: `,
    detail: `${quoted(reason)}: ${sentence(message)}. ${fix}`,
  };
}

function lacksPods({ kind, object, pods, isBlind }: Unit): boolean {
  if (
    isBare(kind) ||
    isBlind ||
    isPaused(kind, object) ||
    isTerminating(object) ||
    failureConditionOf(object)
  )
    return false;
  const existing = pods.filter((pod) => isLive(pod) || pod.phase === 'Succeeded');
  return existing.length < (kind.countPods?.(object).active ?? 0);
}

function missingPod(search: Search): Found {
  const unit = search.waiting
    .filter(lacksPods)
    .reduce<Unit | undefined>(
      (first, each) => (first && titleOf(first) < titleOf(each) ? first : each),
      undefined,
    );
  if (!hasLasted(search, 'PodNotCreated', unit?.object.metadata.uid) || !unit) return undefined;
  const refusal = search.inquiries.refusalOf(unit.object);
  search.alarm.ringIn(RECHECK_MS);
  search.isUnsure ||= refusal === undefined;
  // Without a refusal, its controller may be making pods in turn, or waiting before it replaces one.
  if (refusal === undefined || (refusal === '' && unit.pods.length > 0)) return undefined;
  const detail = refusal
    ? `${sentence(refusal)}. Change the pod template, or the quota or policy that refuses it.`
    : `its controller has made none. See the Events of that ${unit.kind.kind}.`;
  return { reason: 'PodNotCreated', subject: `${titleOf(unit)} lacks pods: `, detail };
}

export function troubleOf(scene: Scene, findings: Findings, stored: Notice | undefined): Trouble | undefined {
  const { suspended } = scene.input.parent;
  const isQueuedItself = scene.input.parent.queueing.queuesChild;
  const waiting = suspended
    ? []
    : scene.units.filter(
        (unit) => !unit.isGone && (isPaused(unit.kind, unit.object) ? !isQueuedItself : !isReady(unit)),
      );
  const search: Search = { ...scene, findings, waiting, stored, isUnsure: false };
  const found =
    refusedChild(search) ??
    stuckMember(search) ??
    (suspended
      ? undefined
      : (overduePod(search) ??
        lostNode(search) ??
        childNotEnding(search) ??
        deadPod(search) ??
        blockedPod(search) ??
        missingPod(search)));
  if (!found) return search.isUnsure && stored ? { ...stored, isTold: true } : undefined;
  const { reason, subject, detail, isTold } = found;
  const isSame = stored?.reason === reason && stored.message.startsWith(subject);
  return { reason, message: isSame ? stored.message : subject + detail, isTold };
}
