import { equalJson, getKey, isJsonObject, walkDepthFirst, type Observed, type Workload } from '@coxswain/sdk';
import { GuardedPatch } from '../plan/guarded-patch.ts';
import { planStops } from '../plan/plan.ts';
import { targetOf } from '../plan/writes.ts';
import { checkedAnnouncement } from '../plugin/results.ts';
import { hasNewDecision, isFinished, statusOf, withCurrentStatus, withDecision } from '../plugin/status.ts';
import {
  hasRoomForConditions,
  stuckConditionOf,
  withoutStuck,
  withStuck,
} from '../plugin/stuck-condition.ts';
import { withSpec } from '../plugin/workload.ts';
import { applyEach, CONFLICT } from './apply.ts';
import { diagnose, judge, record } from './attempts.ts';
import { attempt, read, send, type ReconcileContext } from './context.ts';
import { merge, type Result } from './result.ts';
import { STATUS_DELAY_MS } from './timings.ts';

interface Draft {
  stored: Workload;
  next: Workload;
  observed: Observed;
}

type Decided = Result & { isDecided?: boolean };

/** Stores what cannot be derived again. Only if that `isDecided` is it safe to act. */
export function storeDecision(context: ReconcileContext): Promise<Decided> {
  return attempt(context, async (): Promise<Decided> => {
    const { stored, next, observed, judgement } = await read(context, (input) => {
      const { workload: stored } = input.parent;
      const next = withDecision(context.active.plugin, withoutStuck(stored), input.observed);
      return { stored, next, observed: input.observed, judgement: judge(context, input, next ?? stored) };
    });
    const { isWaiting, ...recorded } = record(context, judgement);
    if (judgement?.stops) {
      if (isWaiting) return recorded;
      const { result, isChanged } = await applyEach(context, judgement.stops);
      // Our own writes queue nothing, and these may have been all that the recovery waited for.
      const goesOn = isChanged || (judgement.change !== undefined && judgement.change.write !== 'later');
      return merge(merge(recorded, result), { requeueAfterMs: goesOn ? 0 : undefined });
    }
    const decided = judgement?.failed ? withoutStuck(judgement.failed) : next;
    if (!decided || judgement?.isPremature) return { ...recorded, isDecided: !isWaiting };
    // Stops do not wait for the history, and may delete the pod that the decision rests on.
    if (isWaiting && (await read(context, planStops)).stops.length === 0) return recorded;
    const notice = isFinished(context.active.plugin, decided) ? undefined : stuckConditionOf(stored);
    const { isStatusStored, ...result } = await writeStatus(
      context,
      { stored, next: withStuck(stored, decided, notice, observed.now), observed },
      'it must store a decision or an outcome',
    );
    return { ...merge(recorded, result), isDecided: isStatusStored && !isWaiting, isStale: !isStatusStored };
  });
}

export async function storeStatus(context: ReconcileContext, soFar: Result): Promise<Result> {
  if (soFar.isStale) return {};
  const { plugin } = context.active;
  return attempt(context, async () => {
    const { judgement, diagnosis, isUndecided, ...draft } = await read(
      context,
      (input) => {
        const {
          parent: { workload: stored },
          observed,
        } = input;
        const current = withCurrentStatus(plugin, withoutStuck(stored), observed);
        const finishes = isFinished(plugin, current) && !isFinished(plugin, stored);
        const diagnosis = diagnose(context, input, current, soFar);
        const notice = hasRoomForConditions(plugin.resource) ? diagnosis.trouble : undefined;
        const next = withStuck(stored, current, notice, observed.now);
        return {
          stored,
          next,
          observed,
          finishes,
          diagnosis,
          isUndecided: finishes && hasNewDecision(plugin, withoutStuck(stored), observed),
          judgement: finishes ? judge(context, input, current) : undefined,
        };
      },
      soFar.problems,
    );
    const { isWaiting, ...recorded } = record(context, judgement);
    if (isWaiting) return recorded;
    // The next decision takes over. During a recovery that comes with the next change of a child.
    if (judgement?.stops ?? judgement?.failed ?? judgement?.isPremature)
      return { requeueAfterMs: judgement.change ? 0 : STATUS_DELAY_MS };
    // A child has changed since the last decision, and the next may be a restart in place of this outcome.
    if (isUndecided) return { requeueAfterMs: STATUS_DELAY_MS };
    return merge(diagnosis, await storeDraft(context, draft, soFar));
  });
}

async function storeDraft(
  context: ReconcileContext,
  draft: Draft & { finishes: boolean },
  soFar: Result,
): Promise<Result> {
  const { plugin } = context.active;
  const { problems = [] } = soFar;
  const mayWait = soFar.awaitsChildren && problems.length === 0 && !draft.finishes;
  if (mayWait && isMinorChange(draft.stored, draft.next)) return { requeueAfterMs: STATUS_DELAY_MS };
  const result = await writeStatus(context, draft, 'its status changed');
  // What a probe brought reaches `children` only through the stored status. The API server may have pruned all
  // that was sent, and sending it again at once would never end.
  const isNews =
    draft.finishes ||
    (plugin.probes && !equalJson(statusOf(draft.stored), statusOf(context.cluster.workload())));
  return result.isStatusStored && isNews ? merge(result, { requeueAfterMs: 0 }) : result;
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
      Array.from(
        plugin.announce?.(withoutStuck(stored), withoutStuck(after), observed) ?? [],
        checkedAnnouncement,
      ),
    );
    context.cluster.announce(announcements, {
      isOutcome: isFinished(plugin, after) && !isFinished(plugin, stored),
    });
    return {};
  });
  return merge(announced, { isStatusStored: true });
}
