// Whether a workload's pods may run, from its Kueue Workload as it is now.
import { getKey, type KubeObject, type Problem } from '@coxswain/sdk';
import { isTerminating } from '../../plan/child-state.ts';
import type { PlanInput, Standing } from '../../plan/input.ts';
import { BECAUSE_SUSPENDED } from '../../plan/plan.ts';
import { LookupFailure } from '../../plugin/lookups.ts';
import { problemFrom } from '../../plugin/problems.ts';
import { isFinished } from '../../plugin/status.ts';
import { isSuspended } from '../../plugin/workload.ts';
import { QUEUE_NAME } from '../kueue.ts';
import { admissionDigestOf, conflictOf, place, removeRequests } from './placement.ts';
import { howStarted } from './pods.ts';
import { DEFAULT_QUEUE, defaultQueueOf, looksAdmitted, requestOf, type Request } from './request.ts';
import { assignmentOf, has, keptWorkloads, objectionOf, reclaimedOf, sentOf } from './workload.ts';
import { workloadNameOf, type KeptWorkload } from './workload.ts';

/** `misfit`: its reservation is not for what it asks now. `conflict`: its admission cannot be carried out. */
export type State = 'unqueued' | 'unknown' | 'waiting' | 'misfit' | 'conflict' | 'admitted' | 'ended';

export interface Verdict {
  readonly state: State;
  /** Why its pods must not run. It completes "because …". */
  readonly reason?: string | undefined;
  readonly problem?: Problem | undefined;
  readonly keepsTemplates?: boolean;
}

export type Found = KeptWorkload | undefined | 'not-installed' | LookupFailure;

function findWorkload({ parent: { workload }, snapshot }: PlanInput): Found {
  const listed = snapshot.tryList(keptWorkloads, workload.metadata.uid);
  if (listed === 'not-installed' || listed instanceof LookupFailure) return listed;
  const name = listed.length > 0 && workloadNameOf(workload);
  return listed.find(({ metadata }) => metadata.name === name);
}

export function storedOf(found: Found): KeptWorkload | undefined {
  return found === 'not-installed' || found instanceof LookupFailure ? undefined : found;
}

const labelOf = ({ metadata }: KubeObject): string | undefined => metadata.labels?.[QUEUE_NAME] || undefined;

/** The queue that it should be in, if any. */
export function queueOf(input: PlanInput, stored: KeptWorkload | undefined): string | undefined {
  // No label records that it was given the default queue, so its Workload does.
  const isDefaulted = stored?.spec.queueName === DEFAULT_QUEUE;
  return labelOf(input.parent.workload) ?? (isDefaulted ? DEFAULT_QUEUE : defaultQueueOf(input));
}

/** Whether what a label says differs from the Workload. Kueue lets neither field change beside a reservation. */
export function areLabelsEdited(input: PlanInput, stored: KeptWorkload, request: Request): boolean {
  const { queueName = '', maximumExecutionTimeSeconds } = stored.spec;
  return (
    queueOf(input, stored) !== queueName ||
    request.maximumExecutionTimeSeconds !== maximumExecutionTimeSeconds
  );
}

function misfitOf(
  input: PlanInput,
  stored: KeptWorkload,
  request: Request,
  runs: boolean,
): string | undefined {
  const grown = request.sets.find(({ name, count, finished = 0, minCount }) => {
    const asked = stored.spec.podSets.find((set) => set.name === name)?.count ?? 0;
    const assigned = minCount === undefined ? assignmentOf(stored, name)?.count : undefined;
    return count - finished > Math.min(asked - reclaimedOf(stored, name), assigned ?? Infinity);
  });
  if (grown) return `it asks for more pods in the set ${grown.name} than Kueue admitted`;
  // With the same spec, the cause is a new release or setting, and that must not end a pod.
  const isEdited = sentOf(stored)?.generation !== input.parent.workload.metadata.generation;
  if (stored.needs !== request.needs && (isEdited || !runs))
    return 'it asks for other resources or nodes than Kueue admitted';
  // Its children follow the admitted count, and may have derived their sizes from it.
  const admittedCounts = partialCountsOf(stored);
  const shrunk = request.sets.find(({ name, count }) => count < (getKey(admittedCounts, name) ?? 0));
  if (shrunk && (isEdited || !runs))
    return `it asks for fewer pods in the set ${shrunk.name} than Kueue admitted`;
  return !runs && areLabelsEdited(input, stored, request) ? 'its queue or its time limit changed' : undefined;
}

function judgeWithoutWorkload(
  input: PlanInput,
  found: Exclude<Found, KeptWorkload>,
  mayRead: () => void,
): Verdict {
  const { active, workload } = input.parent;
  const label = labelOf(workload);
  const started = howStarted(input);
  // A default queue that appears later is for new workloads.
  const isDue = started !== 'unqueued' && !isSuspended(active.plugin, workload);
  if (label === undefined && started !== 'admitted') {
    if (!isDue || found === 'not-installed') return { state: 'unqueued' };
    mayRead();
    if (defaultQueueOf(input) === undefined) return { state: 'unqueued' };
  }
  if (found instanceof LookupFailure) throw found;
  if (found === 'not-installed') {
    if (label === undefined && looksAdmitted(input)) return { state: 'unqueued' };
    const message = `It asks for a queue, and Kueue is not installed: the cluster does not serve workloads.kueue.x-k8s.io/v1beta2. Install Kueue, or remove the label ${QUEUE_NAME}.`;
    const problem = { type: 'blocked', reason: 'QueueNotInstalled', message } as const;
    // An API server that has just started may not know a CRD yet.
    return started
      ? { state: 'unknown', problem }
      : { state: 'waiting', reason: 'Kueue is not installed', problem };
  }
  if (label === undefined && started === 'admitted') {
    mayRead();
    // Its templates may only look admitted, as those of a copy do.
    if (defaultQueueOf(input) === undefined) return { state: 'unqueued' };
  }
  return { state: 'waiting', reason: 'it has no Kueue Workload that is admitted' };
}

function judgeStored(input: PlanInput, stored: KeptWorkload, mayRead: () => void): Verdict {
  const { active, workload } = input.parent;
  const reason = isSuspended(active.plugin, workload) ? BECAUSE_SUSPENDED : objectionOf(stored);
  if (isTerminating(workload)) {
    if (reason ?? !howStarted(input)) return { state: 'ended', reason: reason ?? 'it is being deleted' };
    return { state: 'admitted' };
  }
  // An eviction needs no word from the plugin, and no look-up, so neither can block it.
  if (reason) return { state: 'waiting', reason };
  mayRead();
  const request = requestOf(input);
  const runs = howStarted(input) !== undefined;
  const misfit = misfitOf(input, stored, request, runs);
  if (misfit) return { state: 'misfit', reason: misfit };
  const conflict = runs ? undefined : conflictOf(stored, request.podSets, input.snapshot.reader);
  if (conflict) return { state: 'conflict', reason: conflict };
  return { state: 'admitted', keepsTemplates: stored.needs !== request.needs };
}

function judge(input: PlanInput, found: Found, failure: LookupFailure | undefined): Verdict {
  const { active, workload } = input.parent;
  const stored = storedOf(found);
  const mayRead = (): void => {
    if (failure) throw failure;
  };
  try {
    if (isFinished(active.plugin, workload)) {
      if (found instanceof LookupFailure && labelOf(workload)) throw found;
      return { state: stored && !has(stored, 'Finished') ? 'ended' : 'unqueued' };
    }
    if (stored) return judgeStored(input, stored, mayRead);
    return judgeWithoutWorkload(input, found as Exclude<Found, KeptWorkload>, mayRead);
  } catch (error) {
    return { state: 'unknown', problem: problemFrom(error, active.plugin.name) };
  }
}

function partialCountsOf(stored: KeptWorkload | undefined): Record<string, number> | undefined {
  const partial = stored?.spec.podSets.filter(({ minCount }) => minCount !== undefined) ?? [];
  if (!stored?.status?.admission || partial.length === 0) return undefined;
  return Object.fromEntries(
    partial.map(({ name, count }) => [name, assignmentOf(stored, name)?.count ?? count]),
  );
}

export interface KueueStanding extends Standing, Verdict {
  readonly found: Found;
}

export function standingOf(input: PlanInput, failure?: LookupFailure): KueueStanding {
  const found = findWorkload(input);
  const verdict = judge(input, found, failure);
  const { state, reason, problem } = verdict;
  const stored = storedOf(found);
  const admitted = state === 'admitted' ? stored : undefined;
  const clusterQueue = admitted?.status?.admission?.clusterQueue;
  return {
    ...verdict,
    found,
    holdsBecause: reason,
    doubt: state === 'unknown' ? problem : undefined,
    isInstalled: found !== 'not-installed',
    hasPlace: stored !== undefined && state !== 'unqueued',
    admittedCounts: partialCountsOf(stored),
    // A stop is confirmed only for a child whose placement changes, and quota is released only after that.
    digest: admitted ? admissionDigestOf(admitted) : state === 'unqueued' ? undefined : 'held',
    startEvent:
      admitted && !howStarted(input)
        ? { reason: 'Started', message: `Kueue admitted it to the ClusterQueue ${clusterQueue}.` }
        : undefined,
    place(child, body) {
      removeRequests(child, body);
      if (admitted) place(admitted, input.snapshot.reader, child, body);
    },
  };
}
