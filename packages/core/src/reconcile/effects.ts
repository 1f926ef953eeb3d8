// What a plugin asks for beyond children and status: warnings, gauges, wake-ups, evictions and expiry.
import { pods, timestamp, type Effect } from '@coxswain/sdk';
import { targetOf, type EvictWrite } from '../plan/writes.ts';
import { checkedAnnouncement, checkedDate, checkedEffect } from '../plugin/results.ts';
import { applyEach } from './apply.ts';
import { attempt, read, type ReconcileContext } from './context.ts';
import type { Result } from './result.ts';
import { OWNER_PATIENCE_MS, OWNER_POLL_MS } from './timings.ts';

export async function applyEffects(context: ReconcileContext, soFar: Result): Promise<Result> {
  const { plugin } = context.active;
  if (!plugin.effects || soFar.isStale) return {};
  return attempt(context, async () => {
    const effects = await read(
      context,
      ({ parent, observed }) => Array.from(plugin.effects?.(parent.workload, observed) ?? [], checkedEffect),
      soFar.problems,
    );
    const now = context.cluster.now();
    const evictions = effects.flatMap((effect) => (effect.type === 'evict' ? evictionOf(effect, now) : []));
    if (evictions.length > 0 && !plugin.evictsPods)
      throw new Error('it evicts a pod without declaring evictsPods');
    const { problems, retry } = (await applyEach(context, evictions)).result;
    const wakes = effects.map((effect) =>
      effect.type === 'wake' ? effect.at.getTime() - now.getTime() : NaN,
    );
    const soonest = wakes.reduce((least, ms) => (ms < least ? ms : least), Infinity);
    return {
      effects,
      problems,
      retry,
      requeueAfterMs: soonest < Infinity ? Math.max(0, soonest) : undefined,
    };
  });
}

/** The condition lets a Job's pod failure policy tell this from a failure of the program. */
function evictionOf({ pod, reason, message }: Effect & { type: 'evict' }, now: Date): EvictWrite {
  const condition = {
    type: 'DisruptionTarget',
    status: 'True',
    reason,
    message,
    lastTransitionTime: timestamp(now),
  };
  return { action: 'evict', ...targetOf(pods, pod, `${reason}: ${message}`), condition };
}

/** Deletes a workload whose time is up, or requeues it for when it will be. */
export async function expire(context: ReconcileContext): Promise<Result> {
  const { cluster } = context;
  const { plugin } = context.active;
  if (!plugin.expiresAt) return {};
  return attempt(context, async () => {
    const workload = cluster.workload();
    const time = plugin.expiresAt?.(workload);
    const expiresAt = time ? checkedDate('the time at which it expires', time).getTime() : NaN;
    const now = cluster.now().getTime();
    if (Number.isNaN(expiresAt)) return {};
    if (expiresAt > now) return { requeueAfterMs: expiresAt - now };

    // An owner that has not stored this outcome would, after a crash, find no child and run it again. But an
    // owner need not finish with its child.
    const watchedSince = cluster.unfinishedOwnerSince()?.getTime();
    if (watchedSince !== undefined && now - Math.max(expiresAt, watchedSince) < OWNER_PATIENCE_MS)
      return { requeueAfterMs: OWNER_POLL_MS };
    if (!(await cluster.confirmSpec())) return {};
    const target = targetOf(plugin.resource, workload, 'its time to live is up');
    const deleted = await applyEach(context, [{ action: 'delete', ...target, propagation: 'Foreground' }]);
    if (deleted.isChanged)
      cluster.announce(Array.from(plugin.announceExpiry?.(workload) ?? [], checkedAnnouncement));
    return deleted.result;
  });
}
