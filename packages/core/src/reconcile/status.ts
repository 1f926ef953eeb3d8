import { equalJson, getKey, isJsonObject, walkDepthFirst, type Observed, type Workload } from '@coxswain/sdk';
import { GuardedPatch } from '../plan/guarded-patch.ts';
import { targetOf } from '../plan/writes.ts';
import { checkedAnnouncement } from '../plugin/results.ts';
import { isFinished, statusOf, withCurrentStatus, withDecision } from '../plugin/status.ts';
import { withSpec } from '../plugin/workload.ts';
import { CONFLICT } from './apply.ts';
import { attempt, read, send, type ReconcileContext } from './context.ts';
import { merge, type Result } from './result.ts';
import { STATUS_DELAY_MS } from './timings.ts';

interface Draft {
  stored: Workload;
  next: Workload;
  observed: Observed;
}

/** Stores what cannot be derived again. Only if that `isDecided` is it safe to act. */
export function storeDecision(context: ReconcileContext): Promise<Result & { isDecided?: boolean }> {
  return attempt(context, async (): Promise<Result & { isDecided?: boolean }> => {
    const draft = await read(context, ({ parent: { workload: stored }, observed }) => {
      const next = withDecision(context.active.plugin, stored, observed);
      return next && { stored, next, observed };
    });
    if (!draft) return { isDecided: true };
    const { isStatusStored, ...result } = await writeStatus(
      context,
      draft,
      'it must store a decision or an outcome',
    );
    return { ...result, isDecided: isStatusStored, isStale: !isStatusStored };
  });
}

export async function storeStatus(context: ReconcileContext, soFar: Result): Promise<Result> {
  if (soFar.isStale) return {};
  const { plugin } = context.active;
  const { problems = [] } = soFar;
  return attempt(context, async () => {
    const draft = await read(
      context,
      ({ parent: { workload: stored }, observed }) => {
        const next = withCurrentStatus(plugin, stored, observed);
        return { stored, next, observed, finishes: isFinished(plugin, next) && !isFinished(plugin, stored) };
      },
      problems,
    );
    const mayWait = soFar.awaitsChildren && problems.length === 0 && !draft.finishes;
    if (mayWait && isMinorChange(draft.stored, draft.next)) return { requeueAfterMs: STATUS_DELAY_MS };
    const result = await writeStatus(context, draft, 'its status changed');
    // What a probe brought reaches `children` only through the stored status. The API server may have pruned all
    // that was sent, and sending it again at once would never end.
    const isNews =
      draft.finishes ||
      (plugin.probes && !equalJson(statusOf(draft.stored), statusOf(context.cluster.workload())));
    return result.isStatusStored && isNews ? merge(result, { requeueAfterMs: 0 }) : result;
  });
}

/** Queues act on conditions, and on counts that leave or reach zero. Any other change can wait for the next. */
function isMinorChange(stored: Workload, next: Workload): boolean {
  const [before, after] = [statusOf(stored), statusOf(next)];
  let isMinor = equalJson(before.conditions, after.conditions) && !equalJson(before, after);
  walkDepthFirst<[unknown, unknown]>([before, after], function* (sides) {
    if (sides.some((side) => typeof side === 'number')) isMinor &&= Boolean(sides[0]) === Boolean(sides[1]);
    const [left = {}, right = {}] = sides.map((side) =>
      Array.isArray(side) || isJsonObject(side) ? (side as Record<string, unknown>) : undefined,
    );
    if (!isMinor || left === right) return;
    for (const key of new Set([...Object.keys(left), ...Object.keys(right)]))
      yield [getKey(left, key), getKey(right, key)];
  });
  return isMinor;
}

export function statusPatch(stored: Workload, next: Workload): GuardedPatch {
  const patch = new GuardedPatch(stored);
  const status = statusOf(next);
  for (const field of new Set([...Object.keys(statusOf(stored)), ...Object.keys(status)])) {
    patch.set(['status', field], getKey(status, field));
  }
  return patch;
}

export async function writeStatus(
  context: ReconcileContext,
  { stored, next, observed }: Draft,
  reason: string,
): Promise<Result> {
  const { plugin } = context.active;
  const statusChanges = statusPatch(stored, next).changes;
  if (statusChanges.length === 0) return { isStatusStored: true };
  const target = targetOf(plugin.resource, stored, reason);
  const result = await send(context, { action: 'update', ...target, changes: [], statusChanges });
  context.signal?.throwIfAborted();
  if (result.outcome === 'refused') {
    const message = `Cannot store its status: ${result.message}`;
    return { problems: [{ type: 'refused', reason: 'FailedUpdate', message }], retry: true };
  }
  if (result.outcome !== 'written') return CONFLICT;

  const after = withSpec((result.object as Workload | undefined) ?? next);
  const announced = await attempt(context, async () => {
    if (!plugin.announce) return {};
    const announcements = await context.cluster.read(() =>
      Array.from(plugin.announce?.(stored, after, observed) ?? [], checkedAnnouncement),
    );
    context.cluster.announce(announcements);
    return {};
  });
  return merge(announced, { isStatusStored: true });
}
