// What a Kueue Workload says of its job.
import { findCondition, isConditionTrue } from '@coxswain/sdk';
import { withDetail } from './cause.ts';
import type { QueueEntry } from './kinds.ts';

export type EntryState = 'finished' | 'deactivated' | 'evicted' | 'admitted' | 'reserved' | 'pending';

export interface Eviction {
  /** Absent when Kueue no longer tells which of several reasons was the last. */
  reason?: string | undefined;
  message: string;
  /** Kueue keeps it only until the next reservation. */
  time?: string | undefined;
}

/** `evicted` lasts until the quota is given back. `reserved` waits for admission checks. */
export function stateOfEntry({ spec, status }: QueueEntry): EntryState {
  const has = (type: string): boolean => isConditionTrue(status?.conditions, type);
  if (has('Finished')) return 'finished';
  if (spec?.active === false) return 'deactivated';
  if (has('Evicted')) return has('QuotaReserved') ? 'evicted' : 'pending';
  if (has('Admitted')) return 'admitted';
  return has('QuotaReserved') ? 'reserved' : 'pending';
}

/** Why it is not admitted yet, in Kueue's words. */
export function reasonForWaiting(entry: QueueEntry): string | undefined {
  const { conditions, admissionChecks = [], requeueState } = entry.status ?? {};
  const state = stateOfEntry(entry);
  if (state === 'reserved') {
    const open = admissionChecks.filter((check) => check.state !== 'Ready');
    return open.map(({ name, message }) => withDetail(name, message)).join(', ') || undefined;
  }
  if (state !== 'pending') return undefined;
  const { message } = findCondition(conditions, 'QuotaReserved') ?? {};
  const isBackingOff = findCondition(conditions, 'Requeued')?.status === 'False';
  const until = isBackingOff && requeueState?.requeueAt && `(backing off until ${requeueState.requeueAt})`;
  return [message, until].filter(Boolean).join(' ') || undefined;
}

/** At the next reservation Kueue overwrites the condition's reason and time, and puts a prefix on its message. */
export function lastEvictionOf({ status }: QueueEntry): Eviction | undefined {
  const evicted = findCondition(status?.conditions, 'Evicted');
  if (!evicted) return undefined;
  const { reason, message = '', lastTransitionTime: time } = evicted;
  if (evicted.status === 'True') return { reason, message, time };
  const reasons = [...new Set(status?.schedulingStats?.evictions?.map((each) => each.reason))];
  const requeued = findCondition(status?.conditions, 'Requeued')?.reason;
  return {
    reason: reasons.length === 1 ? reasons[0] : reasons.find((each) => each === requeued),
    message: message.replace(/^Previously: /, ''),
  };
}
