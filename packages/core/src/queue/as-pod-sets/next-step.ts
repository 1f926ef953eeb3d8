// The one thing that a workload's Kueue Workload needs next.
import { findCondition, isConditionTrue, type Problem } from '@coxswain/sdk';
import { isTerminating } from '../../plan/child-state.ts';
import type { PlanInput, QueueStep } from '../../plan/input.ts';
import { BECAUSE_SUSPENDED } from '../../plan/plan.ts';
import type { UpdateWrite } from '../../plan/writes.ts';
import { isFinished, statusOf } from '../../plugin/status.ts';
import { isSuspended } from '../../plugin/workload.ts';
import { activationOf, deactivationOf, QUEUE_NAME } from '../kueue.ts';
import { activePodsIn, arePodsReady, awaitNoPods } from './pods.ts';
import { requestOf, type Request } from './request.ts';
import {
  creationOf,
  metadataUpkeepOf,
  priorityUpkeepOf,
  removalOf,
  rewriteOf,
  shrinkOf,
} from './spec-writes.ts';
import { areLabelsEdited, queueOf, storedOf, type KueueStanding } from './standing.ts';
import { finishOf, podsReadyOf, reclaimOf, releaseOf } from './status-writes.ts';
import { has, keptWorkloads, reclaimedOf, sentOf, type KeptWorkload } from './workload.ts';

const blocked = (reason: string, message: string): Problem => ({ type: 'blocked', reason, message });

export function nextStepOf(input: PlanInput, standing: KueueStanding): QueueStep {
  const { state, problem, found } = standing;
  const stored = storedOf(found);
  if (problem) return problem;
  if (state === 'unqueued') return misplacedQueueNameOf(input);
  if (stored && state === 'admitted')
    return isTerminating(input.parent.workload) ? undefined : whileAdmitted(input, stored);
  // Each step below frees quota, or asks for it for pods that are then not running.
  return awaitNoPods(input) ?? (stored ? whileStopped(input, stored, standing) : enqueue(input));
}

/** Such a label is taken off the pods, and its author would believe that they count against a quota. */
function misplacedQueueNameOf({ parent: { active, workload } }: PlanInput): Problem | undefined {
  if (isFinished(active.plugin, workload)) return undefined;
  const templates = Object.values(active.plugin.suspension.podTemplates?.(workload) ?? []);
  if (!templates.some((template) => template?.metadata?.labels?.[QUEUE_NAME])) return undefined;
  const message = `It is in no queue: the label ${QUEUE_NAME} has no effect on a pod template. Put it on the ${workload.kind}.`;
  return blocked('QueueNameIgnored', message);
}

function enqueue(input: PlanInput): QueueStep {
  const { active, workload } = input.parent;
  if (isSuspended(active.plugin, workload) || isTerminating(workload)) return undefined;
  const queue = queueOf(input, undefined);
  return queue === undefined ? undefined : creationOf(input, queue, requestOf(input));
}

function whileStopped(
  input: PlanInput,
  stored: KeptWorkload,
  { state, reason = '' }: KueueStanding,
): QueueStep {
  const { active, workload } = input.parent;
  const { now } = input.snapshot;
  if (isTerminating(stored)) return undefined;
  if (has(stored, 'Finished')) return state === 'ended' ? undefined : afterFailure(input, stored);
  if (state === 'ended') {
    if (!isFinished(active.plugin, workload))
      return finishOf(stored, 'OwnerNotFound', 'The workload is being deleted', now);
    const hasFailed = isConditionTrue(statusOf(workload).conditions, 'Failed');
    return finishOf(stored, hasFailed ? 'Failed' : 'Succeeded', `The ${workload.kind} has finished`, now);
  }
  if (state === 'misfit') return removalOf(stored, reason);
  if (state === 'conflict') return finishOf(stored, 'FailedToStart', reason, now);
  const isReserved = has(stored, 'QuotaReserved');
  const target = { kind: keptWorkloads.kind, object: stored };
  const suspended = isSuspended(active.plugin, workload);
  // Before a release, or it could be admitted again and preempt others for nothing.
  if (suspended && stored.spec.active !== false)
    // Where our marks are stripped, none could say at the resume who deactivated it.
    return sentOf(stored)
      ? deactivationOf(target, BECAUSE_SUSPENDED)[0]
      : removalOf(stored, BECAUSE_SUSPENDED);
  if (isReserved && has(stored, 'Evicted')) return releaseOf(stored, now);
  if (suspended) return undefined;
  // Kueue frees the quota of an inactive Workload at once, so it must be evicted and released before it is activated.
  if (isReserved && stored.spec.active === false) return undefined;
  return isReserved
    ? awaitChecks(input, stored)
    : (whilePending(input, stored) ?? activationOf(target)[0] ?? obstacleOf(stored));
}

/** Kueue never schedules a finished Workload again, so an edit gets a new one. */
function afterFailure(input: PlanInput, stored: KeptWorkload): QueueStep {
  const { parent } = input;
  const sent = sentOf(stored);
  // A label is no part of the generation.
  const isMoved = queueOf(input, stored) !== (stored.spec.queueName ?? '');
  if (isMoved || (sent && sent.generation !== parent.workload.metadata.generation))
    return removalOf(stored, 'it has finished, and the workload was edited since');
  const { reason, message } = findCondition(stored.status?.conditions, 'Finished') ?? {};
  const fix = `Edit the ${parent.workload.kind}, or delete that Workload, to queue it again`;
  return blocked(
    'FailedToStart',
    `Its Kueue Workload ${stored.metadata.name} has finished (${reason}): ${message}. ${fix}.`,
  );
}

function awaitChecks(input: PlanInput, stored: KeptWorkload): QueueStep {
  const request = requestOf(input);
  if (stored.needs !== request.needs || areLabelsEdited(input, stored, request))
    return removalOf(stored, 'the workload was edited');
  return podsReadyOf(stored, false, input.snapshot.now) ?? upkeepOf(input, stored, request);
}

function whilePending(input: PlanInput, stored: KeptWorkload): QueueStep {
  const queue = queueOf(input, stored);
  if (queue === undefined) return removalOf(stored, 'the workload no longer names a queue');
  const request = requestOf(input);
  // Kueue holds each count to the stored pod set, so this suits the sets before a rewrite and after it.
  const reclaimed = stored.spec.podSets.map(({ name, count }) => ({
    name,
    count: Math.min(count, request.sets.find((set) => set.name === name)?.finished ?? 0),
  }));
  return (
    reclaimOf(stored, reclaimed) ??
    rewriteOf(input, stored, queue, request) ??
    podsReadyOf(stored, false, input.snapshot.now) ??
    upkeepOf(input, stored, request)
  );
}

/** What keeps a Workload out of its queue until someone acts. A wait for quota is no fault. */
function obstacleOf({ metadata, spec, status }: KeptWorkload): Problem | undefined {
  const title = `Its Kueue Workload ${metadata.name}`;
  if (spec.active === false) {
    const { message = 'no reason is given' } = findCondition(status?.conditions, 'Evicted') ?? {};
    return blocked(
      'WorkloadDeactivated',
      `${title} is deactivated: ${message}. Set its spec.active to true to queue it again.`,
    );
  }
  const { reason = '', message } = findCondition(status?.conditions, 'QuotaReserved') ?? {};
  return ['Inadmissible', 'Misconfigured'].includes(reason)
    ? blocked('WorkloadInadmissible', `${title} cannot be admitted: ${message}`)
    : undefined;
}

function upkeepOf(input: PlanInput, stored: KeptWorkload, request: Request): UpdateWrite | undefined {
  return metadataUpkeepOf(input, stored, request) ?? priorityUpkeepOf(input, stored, request);
}

/** The most urgent write comes first, so that one which is refused for good holds up only those after it. */
function whileAdmitted(input: PlanInput, stored: KeptWorkload): QueueStep {
  const request = requestOf(input);
  const sets = stored.spec.podSets.map(({ name, count, minCount }) => {
    const { count: asked = count, finished = 0 } = request.sets.find((set) => set.name === name) ?? {};
    const [needed, reclaimed] = [asked - finished, reclaimedOf(stored, name)];
    const surplus = minCount === undefined ? count - reclaimed - needed : 0;
    const isShrunk = surplus > 0 && activePodsIn(name, input) <= needed;
    return {
      reclaimed: { name, count: reclaimed + Math.max(0, Math.min(finished - reclaimed, surplus)) },
      count: isShrunk ? count - surplus : count,
    };
  });
  const deferred = `Its queue and its time limit cannot change while it runs. Suspend and resume it to apply the edit.`;
  return (
    podsReadyOf(stored, arePodsReady(input), input.snapshot.now) ??
    reclaimOf(
      stored,
      sets.map(({ reclaimed }) => reclaimed),
    ) ??
    upkeepOf(input, stored, request) ??
    shrinkOf(
      stored,
      sets.map(({ count }) => count),
    ) ??
    (areLabelsEdited(input, stored, request) ? blocked('EditDeferred', deferred) : undefined)
  );
}
