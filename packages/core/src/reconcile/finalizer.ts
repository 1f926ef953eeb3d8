// The finalizer that only the workloads of a plugin with `finalize` get, and their deletion.
import type { Workload } from '@coxswain/sdk';
import { isTerminating } from '../plan/child-state.ts';
import { GuardedPatch } from '../plan/guarded-patch.ts';
import { deletionOf, updateOf, type StopWrite } from '../plan/writes.ts';
import { finalizeCallOf } from '../plugin/calls.ts';
import { applyEach } from './apply.ts';
import { failuresOf, unstoredResults, withResults } from './calls.ts';
import { attempt, read, type ReconcileContext } from './context.ts';
import { merge, type Result } from './result.ts';
import { storeStatus } from './status.ts';

/** Stored in the cluster, so it keeps this name. */
const FINALIZER = 'coxswain.dev/finalize';

export function hasFinalizer({ metadata }: Workload): boolean {
  return metadata.finalizers?.includes(FINALIZER) ?? false;
}

/** Nothing may start before this `isHeld`, or a quick deletion would leave it behind. */
export async function addFinalizer(context: ReconcileContext): Promise<Result & { isHeld?: boolean }> {
  if (!context.active.plugin.finalize) return { isHeld: true };
  const added = await attempt(context, async (): Promise<Result & { isHeld?: boolean }> => {
    const workload = context.cluster.workload();
    if (hasFinalizer(workload)) return { isHeld: true };
    const finalizers = [...(workload.metadata.finalizers ?? []), FINALIZER];
    const result = await setFinalizers(context, workload, finalizers, 'its plugin must run before it goes');
    const isHeld = hasFinalizer(context.cluster.workload());
    if (isHeld || result.hadConflict || result.problems?.length) return { ...result, isHeld };
    const message = `Cannot add the finalizer ${FINALIZER}: a policy or webhook removed it`;
    return { problems: [{ type: 'refused', reason: 'FailedUpdate', message } as const], retry: true };
  });
  // A defaulting webhook may have changed the spec in that write, and our own writes queue nothing.
  return added.isStale ? { ...added, retry: true } : added;
}

/** One look at a workload that is being deleted and has the finalizer. */
export async function finalize(context: ReconcileContext): Promise<Result> {
  const stopped = await attempt(context, () => deleteRunningChildren(context));
  const result = merge(stopped, await attempt(context, () => runAndRelease(context)));
  // A namespace that is being deleted takes no Event, so only the status can say what holds it up.
  return result.problems?.length ? merge(result, await storeStatus(context, result)) : result;
}

/** The garbage collector waits for our finalizer, and pods must not hold their nodes while a service is down. */
async function deleteRunningChildren(context: ReconcileContext): Promise<Result> {
  const writes = await read(context, ({ parent, owned }) => {
    const deletions: StopWrite[] = [];
    if (parent.workload.metadata.finalizers?.includes('orphan')) return deletions;
    owned.forEach((kind, object) => {
      // The cache may not show yet that the garbage collector has orphaned the child.
      if (kind.lifecycle && !isTerminating(object) && !kind.isFinished?.(object))
        deletions.push({ ...deletionOf(kind, object, 'the workload is being deleted'), onlyAsSeen: true });
    });
    return deletions;
  });
  return (await applyEach(context, writes)).result;
}

async function runAndRelease(context: ReconcileContext): Promise<Result> {
  const { active, cluster } = context;
  const workload = cluster.workload();
  const release = (reason: string): Promise<Result> => {
    const others = workload.metadata.finalizers?.filter((name) => name !== FINALIZER) ?? [];
    return setFinalizers(context, workload, others, reason);
  };
  const before = cluster.calls.states();
  const call = finalizeCallOf(active.plugin, withResults(active.plugin, workload, unstoredResults(before)));
  if (!call) return release('its plugin no longer has a finalize step');
  // An action that ended later could make again what `finalize` has removed. Its end queues the workload.
  const mustWait = before.some((state) => state.call.type === 'action' && state.isRunning);
  cluster.calls.want(mustWait ? [] : [call]);

  const state = cluster.calls.states().find((each) => each.call.type === 'finalize');
  if (state?.result) return release('its finalize step has succeeded');
  if (state?.error === undefined) return {};
  const deletedAt = Date.parse(workload.metadata.deletionTimestamp ?? '');
  const patienceMs = active.plugin.finalize?.giveUpAfterMs ?? Infinity;
  if (cluster.now().getTime() < deletedAt + patienceMs) return { problems: failuresOf([state]) };
  const message = `The ${call.title} was given up, so something may be left outside the cluster: ${state.error}`;
  const problems = [{ type: 'refused', reason: 'FinalizeAbandoned', message } as const];
  return merge({ problems }, await release('its finalize step was given up'));
}

async function setFinalizers(
  context: ReconcileContext,
  workload: Workload,
  finalizers: readonly string[],
  reason: string,
): Promise<Result> {
  const patch = new GuardedPatch(workload).set(['metadata', 'finalizers'], finalizers);
  const { result } = await applyEach(context, [
    updateOf(context.active.plugin.resource, workload, patch, reason),
  ]);
  // To a plugin, a problem that names a child is about one of its children.
  return {
    ...result,
    problems: result.problems?.map(({ type, reason, message }) => ({ type, reason, message })),
  };
}
