import { planCleanup } from '../plan/cleanup.ts';
import { planChildren, planStops } from '../plan/plan.ts';
import { queueEntries } from '../queue/through-child.ts';
import { isFinished } from '../plugin/status.ts';
import type { Plan } from '../plan/writes.ts';
import type { PassState } from './pass-state.ts';
import { PlanRunner } from '../reconcile/apply.ts';
import { storeDecision } from '../reconcile/status.ts';

/** After this many plans the status is brought up to date, and other workloads get their turn. */
const MAX_ROUNDS = 10;
/** No watch tells of a raised quota or of a stranger that has gone, and back-off alone grows to minutes. */
const OBSTACLE_RECHECK_MS = 15_000;

/**
 * Plans and writes until the children are as they should be, or something is in the way. Unless `mayAct`, it
 * only stops what must stop. Gives what the workload then waits for, if anything.
 */
export async function converge(pass: PassState, mayAct: boolean): Promise<string | undefined> {
  let isDecided = (await claimStrays(pass)) && mayAct && (await storeDecision(pass));
  for (let round = 1; ; round++) {
    const plan = await planFor(pass, isDecided);
    if (!plan || !(await carryOut(pass, plan))) return plan?.waitsFor;
    if (round === MAX_ROUNDS || !pass.refresh()) {
      pass.lookAgain(0);
      return undefined;
    }
    // Children moved on while we wrote, and what they did may call for a decision before anything else starts.
    isDecided &&= await storeDecision(pass);
  }
}

/** Says whether every child is now in view. */
async function claimStrays(pass: PassState): Promise<boolean> {
  const { memory } = pass;
  if (!memory.needsSweep && memory.strays.size + memory.unlabelled.length === 0) return true;
  try {
    await pass.dependencies.strays.claim(pass.workload, memory, pass.signal);
  } catch (error) {
    pass.noteRefusal('FailedUpdate', 'take over its children', error);
    pass.lookAgain(OBSTACLE_RECHECK_MS);
    pass.isStale = memory.needsSweep || memory.strays.size > 0;
  }
  return !pass.isStale;
}

async function planFor(pass: PassState, isDecided: boolean): Promise<Plan | undefined> {
  const { plugin, view, workload } = pass;
  if (isDecided) {
    const plan = await pass.ask(() => {
      const input = view.planInput(workload);
      return isFinished(plugin, workload)
        ? planCleanup(input.subject, input.owned, input.observed)
        : planChildren(input);
    });
    // A child of ours turned up outside the cache. What was planned without it may be wrong.
    if (plan && pass.memory.strays.size > 0) pass.abandon();
    else if (plan) return plan;
  }
  return pass.ask(() => ({ ...planStops(view.planInput(workload)), stages: [], isResuming: true }));
}

/** Says whether the cluster changed and nothing went wrong, so that there may be more to do at once. */
async function carryOut(pass: PassState, plan: Plan): Promise<boolean> {
  const { client, caches, lookups, metrics } = pass.dependencies;
  const { memory, outcome } = pass;
  if (!plan.isResuming && plan.problems.length === 0 && memory.unsuspendedAt !== undefined) {
    metrics.resumed((performance.now() - memory.unsuspendedAt) / 1000);
    memory.unsuspendedAt = undefined;
  }
  const ran = await new PlanRunner({
    client,
    cacheOf: (kind) =>
      kind === queueEntries.kind ? lookups.cacheOf(queueEntries) : caches.of(kind)?.informer,
    writer: pass.plugin.name,
    namespace: pass.workload.metadata.namespace,
    signal: pass.signal,
    confirmCurrent: () => pass.confirmCurrent(),
    isCurrent: () => pass.isCurrent(),
    onTransition: (kind, child) => {
      if (caches.of(kind)?.kind.lifecycle?.type === 'suspend') memory.awaited.add(kind, child);
    },
  }).run(plan);

  if (plan.stops.some(({ action }) => action === 'suspend')) memory.stoppedAt = performance.now();
  for (const { kind, name } of ran.clashes) memory.addClash(kind, name);
  if (ran.clashes.length > 0 || ran.superseded) pass.abandon();
  if (ran.lostRace) pass.noteLostRace();
  outcome.retry ||= plan.retry || ran.retry;
  // The next plan finds this one's problems again.
  if (ran.changed && !ran.lostRace && !pass.isStale && ran.problems.length === 0) return true;

  outcome.problems.push(...plan.problems, ...ran.problems);
  if (outcome.retry && outcome.problems.some(({ child }) => child)) pass.lookAgain(OBSTACLE_RECHECK_MS);
  if (ran.changed && ran.problems.length > 0) pass.lookAgain(0);
  return false;
}
