// The causes of a workload that has lost a pod, or waits for one to go.
import { OVERDUE_AFTER_MS, stuckConditionOf } from '@coxswain/core/internal';
import { failureConditionOf, getKey, pods, type Pod } from '@coxswain/sdk';
import { counted } from '../wording.ts';
import { firstAndRest, type Cause, type CauseName } from './cause.ts';
import type { Health } from './health.ts';
import { podOf, podsAmong } from './pod-causes.ts';
import { titleOf, type TreeNode } from './tree.ts';

/** By the reasons of the condition `Stuck`. */
const STUCK_CAUSES: Record<string, CauseName> = {
  ChildRefused: 'refused-child',
  PodNotCreated: 'refused-child',
  PodUnschedulable: 'no-matching-node',
  PodCannotStart: 'container',
  PodDead: 'pod-failed',
  ChildNotEnding: 'pod-failed',
  NodeLost: 'node-lost',
  PodStuckTerminating: 'terminating',
};

const placeOf = ({ metadata, spec }: Pod): string =>
  `Pod ${metadata.name}${spec.nodeName ? ` on node ${spec.nodeName}` : ''}`;

const isEnding = ({ metadata }: Pod): boolean => metadata.deletionTimestamp !== undefined;

/** An old pod that has been replaced holds up nothing. */
function waitsForOldPods({ pods: { live, wanted }, recovery, isSettling }: Health): boolean {
  return live < wanted || recovery !== undefined || isSettling;
}

export function lostNode(nodes: readonly TreeNode[], health: Health): Cause | undefined {
  const lost = podsAmong(nodes).filter(
    (pod) =>
      health.lostNodes.has(pod.spec.nodeName ?? '') &&
      !pods.isFinished?.(pod) &&
      (!isEnding(pod) || waitsForOldPods(health)),
  );
  if (lost.length === 0) return undefined;
  const fix = lost.some(isEnding)
    ? 'Such a pod never ends by itself: once the machine is off, delete the pod with --force'
    : 'Bring the node back, or delete it once the machine is off';
  return {
    name: 'node-lost',
    predicate: `has lost a node, which is unreachable or gone: ${firstAndRest(lost.map(placeOf))}. ${fix}`,
  };
}

export function overduePod(nodes: readonly TreeNode[], health: Health, now: Date): Cause | undefined {
  const overdue = podsAmong(nodes).filter(
    ({ metadata }) => Date.parse(metadata.deletionTimestamp ?? '') + OVERDUE_AFTER_MS <= now.getTime(),
  );
  const [first] = overdue;
  if (!first || !waitsForOldPods(health)) return undefined;
  const { finalizers = [] } = first.metadata;
  const check =
    pods.isFinished?.(first) && finalizers.length > 0
      ? `It has ended, and is kept by the finalizers ${finalizers.join(', ')}`
      : "Check its finalizers, and its node's kubelet";
  return {
    name: 'terminating',
    predicate: `waits for a pod that is still terminating after its grace period: ${firstAndRest(overdue.map(placeOf))}. ${check}`,
  };
}

export function recovering(nodes: readonly TreeNode[], { recovery }: Health, now: Date): Cause | undefined {
  if (!recovery) return undefined;
  const { attempt, restartsAt } = recovery;
  const ending = podsAmong(nodes).filter(isEnding).length;
  const waits = [
    ...(ending > 0 ? [`waits for ${counted(ending, 'old pod')} to stop`] : []),
    ...(restartsAt && Date.parse(restartsAt) > now.getTime() ? [`backs off until ${restartsAt}`] : []),
  ];
  const otherwise = restartsAt ? 'is about to start again' : 'starts again after its back-off';
  return {
    name: 'recovering',
    predicate: `is recovering from attempt ${attempt}, and ${waits.join(' and ') || otherwise}`,
  };
}

/** A Job is `Failed` only when its last pod has ended, and a policy may wait to see which Job failed first. */
export function settling(nodes: readonly TreeNode[], { isSettling }: Health): Cause | undefined {
  if (!isSettling) return undefined;
  const failed = nodes.filter(
    ({ object, plugin }) => !plugin && !object.metadata.deletionTimestamp && failureConditionOf(object),
  );
  const ending = podsAmong(nodes).filter(isEnding);
  const awaited = ending.length > 0 ? firstAndRest(ending.map(placeOf)) : 'its last pods';
  return {
    name: 'pod-failed',
    predicate: `waits for ${awaited} to end, after the failure of ${firstAndRest(failed.map(({ object }) => titleOf(object)))}`,
  };
}

/** A bare pod has no controller of its own that would replace it. */
export function deadPod(nodes: readonly TreeNode[]): Cause | undefined {
  const dead = nodes
    .flatMap(({ outlook, children }) => (outlook?.state === 'active' ? children : []))
    .flatMap((child) => podOf(child) ?? [])
    .filter((pod) => pod.status?.phase === 'Failed' && !isEnding(pod));
  if (dead.length === 0) return undefined;
  return {
    name: 'pod-failed',
    predicate: `has a dead pod that is not replaced: ${firstAndRest(dead.map(placeOf))}`,
  };
}

/** The operator's own word, for what the reader cannot see: an Event that has expired, or a kind that is forbidden. */
export function toldStuck({ object }: TreeNode, only?: string): Cause | undefined {
  const { reason, message } = stuckConditionOf(object) ?? {};
  if (reason === undefined || (only !== undefined && reason !== only)) return undefined;
  return {
    name: getKey(STUCK_CAUSES, reason) ?? 'stuck',
    predicate: `is stuck (${reason}): ${message ?? ''}`,
  };
}
