import { messageOf } from '../base/errors.ts';
import { isTerminating } from '../plan/child-state.ts';
import { planCleanup } from '../plan/cleanup.ts';
import { labellingOf } from '../plan/ownership.ts';
import { BECAUSE_OUT_OF_STEP } from '../plan/plan-child.ts';
import { planChildren, planStops } from '../plan/plan.ts';
import type { Plan, StopPlan } from '../plan/writes.ts';
import { isFinished } from '../plugin/status.ts';
import { isSuspended } from '../plugin/workload.ts';
import { applyEach, applyStages, type Applied } from './apply.ts';
import { deleteLostPods } from './attempts.ts';
import { failuresOf, requestCalls, storeResults } from './calls.ts';
import { attempt, read, type ReconcileContext } from './context.ts';
import { applyEffects, expire } from './effects.ts';
import { addFinalizer, finalize, hasFinalizer } from './finalizer.ts';
import { isHeldByQueue, keepPlaceInQueue, objectionOfQueue } from './queue.ts';
import { merge, type Result } from './result.ts';
import { storeDecision, storeStatus } from './status.ts';
import { OBSTACLE_POLL_MS, REPEATED_UPKEEP_MS } from './timings.ts';

/** After this many plans the status is brought up to date, and other workloads get their turn. */
const MAX_PLANS = 10;
const REQUEUE_NOW: Result = { requeueAfterMs: 0 };

type AnyPlan = StopPlan & Partial<Plan>;

export interface Limits {
  /** Leaves creates, resumes and edits to a later reconcile, so that stops and the status do not wait behind them. */
  readonly withholdsStarts?: boolean;
  /**
   * Another operator serves the workload for now. A suspend still stops its pods and shows in its status, as under
   * that operator. Otherwise a tenant could make a Lease to escape an eviction, or to keep its quota.
   */
  readonly leftToAnother?: { readonly message: string; readonly writesStatus: boolean };
}

/** One look at one workload: find its children, store what was decided, plan, write, and report. */
export async function reconcile(context: ReconcileContext, limits: Limits = {}): Promise<Result> {
  const { plugin } = context.active;
  const { cluster } = context;
  if (isTerminating(cluster.workload())) return whileDeleted(context);
  // When the plugin throws here, a suspend must still work, but nothing may start.
  const owner = await attempt(context, () => {
    const isManagedElsewhere = Boolean(plugin.isManagedElsewhere?.(cluster.workload()));
    return { isManagedElsewhere, isOurs: !isManagedElsewhere };
  });
  const { leftToAnother } = limits;
  if (leftToAnother ?? owner.isManagedElsewhere) cluster.calls.want([]);
  if (leftToAnother)
    return owner.isManagedElsewhere
      ? owner
      : merge(owner, await attempt(context, () => standBy(context, leftToAnother)));

  if (owner.isManagedElsewhere) return merge(owner, await expire(context));

  const { isHeld = false, ...held } = owner.isOurs ? await addFinalizer(context) : {};
  let result = merge(merge(owner, held), await findChildren(context));
  if (isHeld) result = merge(result, await storeResults(context));
  result = merge(result, await converge(context, isHeld && !result.isStale && !result.hadConflict, limits));
  await cluster.giveWay?.();
  result = merge(result, await labelChildren(context));
  if (isHeld) result = merge(result, await deleteLostPods(context));
  result = merge(result, { problems: failuresOf(cluster.calls.states()) });
  if (owner.isOurs) result = merge(result, await storeStatus(context, result));
  if (owner.isOurs) result = merge(result, await keepPlaceInQueue(context, result));
  result = merge(result, await applyEffects(context, result));
  const calls = isHeld ? await requestCalls(context, result) : {};
  result = merge(result, calls);
  return plugin.actions && !calls.isIdle ? result : merge(result, await expire(context));
}

/** Another's finalizer can keep a workload for as long as it likes, so an eviction must still be carried out. */
async function whileDeleted(context: ReconcileContext): Promise<Result> {
  let result = await findChildren(context);
  if (hasFinalizer(context.cluster.workload())) result = merge(result, await finalize(context));
  else if (await isHeldByQueue(context)) result = merge(result, await converge(context, false, {}));
  return merge(result, await keepPlaceInQueue(context, result));
}

async function standBy(
  context: ReconcileContext,
  { message, writesStatus }: NonNullable<Limits['leftToAnother']>,
): Promise<Result> {
  const { plugin } = context.active;
  const workload = context.cluster.workload();
  if (isFinished(plugin, workload)) return {};
  let result: Result = { effects: [{ type: 'warning', reason: 'LeaseHeld', message }] };
  const isHeld = await isHeldByQueue(context);
  if (!isSuspended(plugin, workload) && !isHeld) return result;
  result = merge(result, await findChildren(context));
  result = merge(result, await converge(context, false, {}));
  result = merge(result, await labelChildren(context));
  if (isHeld) result = merge(result, await keepPlaceInQueue(context, result));
  return writesStatus ? merge(result, await storeStatus(context, result)) : result;
}

async function findChildren({ cluster, signal }: ReconcileContext): Promise<Result> {
  try {
    await cluster.findChildren();
    return {};
  } catch (error) {
    signal?.throwIfAborted();
    const message = `Cannot take over its children: ${messageOf(error)}`;
    const problems = [{ type: 'refused', reason: 'FailedUpdate', message } as const];
    return { problems, retry: true, requeueAfterMs: OBSTACLE_POLL_MS, isStale: true };
  }
}

/** Plans and writes until the children are as they should be, or something is in the way. */
async function converge(context: ReconcileContext, mayAct: boolean, limits: Limits): Promise<Result> {
  let result: Result = {};
  let lastUpkeep: string | undefined;
  for (let plans = 1; plans <= MAX_PLANS; plans++) {
    // Children move on while we write, and what they did may call for a decision before anything else starts.
    const decided = mayAct ? await storeDecision(context) : {};
    mayAct = decided.isDecided === true;
    const { plan, ...planned } = await nextPlan(context, mayAct);
    result = merge(merge(result, decided), planned);
    if (!plan) return result;
    // A list of running pods is out of step again after each write, for as long as thousands are starting.
    const upkeep = upkeepIn(plan);
    if (upkeep && upkeep === lastUpkeep)
      return merge(whatRemains(plan, result), { requeueAfterMs: REPEATED_UPKEEP_MS });
    lastUpkeep = upkeep;

    const { result: applied, isChanged } = await applyPlan(context, plan, limits);
    result = merge(result, applied);
    const hasFailed = (applied.problems ?? []).length > 0;
    const mayGoOn = isChanged && !hasFailed && !result.hadConflict && !result.isStale;
    // A plan's own problems count only in the last one, since each finds them again.
    if (!mayGoOn) return merge(whatRemains(plan, result), isChanged && hasFailed ? REQUEUE_NOW : undefined);
  }
  return merge(result, REQUEUE_NOW);
}

/** Names the children that a plan brings in step, if it does nothing else. */
function upkeepIn({ stops, stages = [] }: AnyPlan): string | undefined {
  const writes = stages.flat();
  const isAll = stops.length === 0 && writes.every(({ reason }) => reason === BECAUSE_OUT_OF_STEP);
  return isAll ? writes.map(({ kind, name }) => `${kind.kind}/${name}`).join() : undefined;
}

async function applyPlan(context: ReconcileContext, plan: AnyPlan, limits: Limits): Promise<Applied> {
  const { stops, stages = [] } = plan;
  if (stops.length + stages.length === 0) return { result: {}, isChanged: false };
  const stopped = await applyEach(context, stops);
  if (stages.length === 0) return stopped;
  if (limits.withholdsStarts) return { ...stopped, result: merge(stopped.result, REQUEUE_NOW) };
  const objection = await objectionOfQueue(context, stages);
  if (objection) return { ...stopped, result: merge(stopped.result, objection) };
  const started = await applyStages(context, stages);
  return { result: merge(stopped.result, started.result), isChanged: stopped.isChanged || started.isChanged };
}

function whatRemains(lastPlan: StopPlan, soFar: Result): Result {
  const { problems, retry, isResuming, waitsFor, requeueAfterMs } = lastPlan;
  const isResumed = !isResuming && problems.length === 0;
  const result = merge({ problems, retry, waitsFor, requeueAfterMs, isResumed }, soFar);
  const isObstructed = result.retry && result.problems?.some(({ child }) => child);
  return isObstructed ? merge(result, { requeueAfterMs: OBSTACLE_POLL_MS }) : result;
}

/** Unless it `mayAct`, or if the full plan cannot be made, a plan only stops what must stop. */
async function nextPlan(context: ReconcileContext, mayAct: boolean): Promise<Result & { plan?: AnyPlan }> {
  const { plugin } = context.active;
  const full = mayAct
    ? await attempt(context, () =>
        read(context, (input) => ({
          plan: isFinished(plugin, input.parent.workload) ? planCleanup(input) : planChildren(input),
        })),
      )
    : {};
  if (full.plan) return full;
  const { plan, ...stopsOnly } = await attempt(context, () =>
    read(context, (input) => ({ plan: planStops(input) })),
  );
  return { ...merge(full, stopsOnly), plan };
}

/** The label brings a child into the watches. It is given only to what is certainly a child. */
function labelChildren(context: ReconcileContext): Promise<Result> {
  return attempt(context, async () => {
    const { writes, foreign } = await read(context, ({ owned, foreign }) => ({
      writes: labellingOf(owned),
      foreign,
    }));
    if (writes.length === 0) return { foreign };
    const { result } = await applyEach(context, writes);
    return merge(result, { foreign, requeueAfterMs: result.retry ? OBSTACLE_POLL_MS : undefined });
  });
}
