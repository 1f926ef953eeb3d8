import { isConflict, isNotFound } from '@coxswain/kube';
import type { Observed, Workload } from '@coxswain/sdk';
import { isFieldTrue } from '../plan/child-state.ts';
import { checkedAnnouncement } from '../plugin/results.ts';
import { isFinished, keepingOutcome, statusPatch, withStatus } from '../plugin/status.ts';
import { withSpec } from '../plan/input.ts';
import type { PassState } from '../controller/pass-state.ts';

/** Stores what cannot be derived again. Says whether it is safe to act: nothing needed storing, or it is stored. */
export async function storeDecision(pass: PassState): Promise<boolean> {
  if (!(await storeUntoldSuspension(pass))) return false;
  const { plugin, workload: stored } = pass;
  const draft = await pass.ask(() => {
    if (isFinished(plugin, stored)) return null;
    const { observed } = pass.view.snapshot(stored);
    const decision = plugin.decide?.(stored, observed);
    const decided = decision ? withStatus(stored, decision) : stored;
    const next = withStatus(decided, plugin.status(decided, observed));
    return decision || isFinished(plugin, next) ? { next, observed } : null;
  });
  if (!draft) return draft === null;
  if (await writeStatus(pass, draft.next, draft.observed)) return true;
  pass.isStale = true;
  return false;
}

/** A deadline or a start time may count from the last suspension, so one that is over before it was told is told first. */
async function storeUntoldSuspension(pass: PassState): Promise<boolean> {
  const { plugin, memory, workload: stored } = pass;
  if (isFieldTrue(stored, plugin.suspension.field)) {
    memory.untoldSuspension = stored;
    return true;
  }
  if (!memory.untoldSuspension) return true;
  const draft = await draftStatus(pass, { ...memory.untoldSuspension, status: stored.status });
  if (draft && !(await writeStatus(pass, { ...stored, status: draft.next.status }, draft.observed))) {
    pass.isStale = true;
    return false;
  }
  memory.untoldSuspension = undefined;
  return true;
}

/** Says whether the stored status now tells what is true. */
export async function storeStatus(pass: PassState): Promise<boolean> {
  if (!pass.refresh() || awaitsChildren(pass)) return false;
  const draft = await draftStatus(pass, pass.workload);
  if (!draft || !(await writeStatus(pass, draft.next, draft.observed))) return false;
  pass.memory.untoldSuspension = undefined;
  if (draft.finishes) pass.lookAgain(0);
  return true;
}

function draftStatus(
  pass: PassState,
  workload: Workload,
): Promise<{ next: Workload; observed: Observed; finishes: boolean } | undefined> {
  const { plugin } = pass;
  return pass.ask(() => {
    const { observed } = pass.view.snapshot(workload, [...pass.outcome.problems]);
    const next = keepingOutcome(plugin, workload, withStatus(workload, plugin.status(workload, observed)));
    return { next, observed, finishes: isFinished(plugin, next) && !isFinished(plugin, workload) };
  });
}

/** A problem, or the outcome of a child that has gone, is told at once. */
function awaitsChildren(pass: PassState): boolean {
  const { dependencies, memory, outcome, workload } = pass;
  const waitMs = memory.awaited.remainingMs((kind, name) =>
    dependencies.caches.of(kind)?.informer.get(workload.metadata.namespace, name),
  );
  if (waitMs === 0 || outcome.problems.length > 0 || memory.departed.length > 0) return false;
  pass.lookAgain(waitMs);
  return true;
}

async function writeStatus(pass: PassState, next: Workload, observed: Observed): Promise<boolean> {
  const { client, workloads, reporter } = pass.dependencies;
  const { plugin, workload: before, signal } = pass;
  const patch = statusPatch(before, next);
  if (patch.isEmpty) return true;
  try {
    const body = patch.operations;
    const after = await client.patch(
      plugin.resource,
      before.metadata,
      { type: 'json', body },
      { subresource: 'status', signal },
    );
    workloads.recordWrite(after, plugin.name);
    pass.workload = withSpec(after);
  } catch (error) {
    if (isConflict(error) || isNotFound(error)) pass.noteLostRace();
    else pass.noteRefusal('FailedUpdate', 'store its status', error);
    return false;
  }
  const announcements = await pass.ask(() =>
    Array.from(plugin.announce?.(before, pass.workload, observed) ?? [], checkedAnnouncement),
  );
  reporter.announce(pass.workload, announcements ?? []);
  return true;
}
