// The writes to a Workload's status that Kueue leaves to the kind's own controller.
import { findCondition, setCondition } from '@coxswain/sdk';
import { GuardedPatch } from '../../plan/guarded-patch.ts';
import { targetOf, type UpdateWrite } from '../../plan/writes.ts';
import { has, keptWorkloads, reclaimedOf, type KeptWorkload } from './workload.ts';

type Update = Parameters<typeof setCondition>[1];

const LONGEST_MESSAGE = 32_768;
const NOT_READY = 'Not all pods are ready or have succeeded';
/** Kueue itself requeues after any other eviction, when its back-off or its cause has ended. */
const REQUEUED_AT_ONCE = ['Preempted', 'NodeFailures'];

function withConditions(
  stored: KeptWorkload,
  updates: readonly Update[],
  now: Date,
  without?: string,
): GuardedPatch {
  const conditions = updates.reduce(
    (sofar, update) =>
      setCondition(sofar, { ...update, message: update.message.slice(0, LONGEST_MESSAGE) }, now),
    (stored.status?.conditions ?? []).filter(({ type }) => type !== without),
  );
  return new GuardedPatch(stored).set(['status', 'conditions'], conditions);
}

function writeOf(stored: KeptWorkload, { changes }: GuardedPatch, reason: string): UpdateWrite {
  return {
    action: 'update',
    ...targetOf(keptWorkloads.kind, stored, reason),
    changes: [],
    statusChanges: changes,
  };
}

/** Gives the quota of an evicted Workload back, and has it queued again. */
export function releaseOf(stored: KeptWorkload, now: Date): UpdateWrite {
  const {
    conditions,
    admissionChecks = [],
    accumulatedPastExecutionTimeSeconds: past = 0,
  } = stored.status ?? {};
  const { reason = '', message = '' } = findCondition(conditions, 'Evicted') ?? {};
  const areChecksReady = admissionChecks.every(({ state }) => state === 'Ready');
  const updates: Update[] = [
    { type: 'QuotaReserved', status: false, reason: 'Pending', message },
    // Kueue may admit it again at once, and would then give the new pods only the time for a recovery.
    { type: 'PodsReady', status: false, reason: 'WaitForStart', message: NOT_READY },
    {
      type: 'Requeued',
      status: REQUEUED_AT_ONCE.includes(reason),
      // Kueue requeues a Workload that is activated again only for this exact reason.
      reason: reason.startsWith('Deactivated') ? 'Deactivated' : reason,
      message,
    },
  ];
  const admittedAt = has(stored, 'Admitted') && findCondition(conditions, 'Admitted')?.lastTransitionTime;
  if (admittedAt) {
    const cause = areChecksReady ? 'NoReservation' : 'NoReservationUnsatisfiedChecks';
    updates.push({
      type: 'Admitted',
      status: false,
      reason: cause,
      message: 'The workload has no reservation',
    });
  }
  // While it is still admitted Kueue asks for the deactivation again, which would undo every later activation.
  const answered = stored.spec.active === false ? 'DeactivationTarget' : undefined;
  const patch = withConditions(stored, updates, now, answered).set(['status', 'admission'], undefined);
  const ran = admittedAt ? Math.max(0, Math.floor((now.getTime() - Date.parse(admittedAt)) / 1000)) : 0;
  const causes = [reason, findCondition(conditions, 'DeactivationTarget')?.reason];
  const isOverTime = causes.some((cause) => cause?.endsWith('MaximumExecutionTimeExceeded'));
  // Kueue cannot reset a field that we have written, and the limit would end the next run at once.
  const accumulated = isOverTime ? undefined : past + ran;
  patch.set(['status', 'accumulatedPastExecutionTimeSeconds'], accumulated);
  return writeOf(stored, patch, 'it was evicted, and no pod is active');
}

export function finishOf(stored: KeptWorkload, reason: string, message: string, now: Date): UpdateWrite {
  const patch = withConditions(stored, [{ type: 'Finished', status: true, reason, message }], now);
  const event = {
    reason: 'FinishedWorkload',
    message: `Its Kueue Workload ${stored.metadata.name} has finished.`,
  };
  return { ...writeOf(stored, patch, `its quota is no longer needed (${reason})`), event };
}

/** Kueue evicts a Workload whose pods are not reported ready in time, and tells a start from a recovery by the reason. */
export function podsReadyOf(stored: KeptWorkload, isReady: boolean, now: Date): UpdateWrite | undefined {
  const before = findCondition(stored.status?.conditions, 'PodsReady');
  const wasReady =
    has(stored, 'Admitted') && (before?.status === 'True' || before?.reason === 'WaitForRecovery');
  const hasRecovered = before?.reason === 'WaitForRecovery' || before?.reason === 'Recovered';
  const [whenReady, otherwise] = [
    hasRecovered ? 'Recovered' : 'Started',
    wasReady ? 'WaitForRecovery' : 'WaitForStart',
  ];
  const reason = isReady ? whenReady : otherwise;
  if (before?.reason === reason && has(stored, 'PodsReady') === isReady) return undefined;
  const message = isReady ? 'All pods are ready or have succeeded' : NOT_READY;
  const patch = withConditions(stored, [{ type: 'PodsReady', status: isReady, reason, message }], now);
  return writeOf(stored, patch, 'the readiness of its pods changed');
}

export function reclaimOf(
  stored: KeptWorkload,
  pods: { name: string; count: number }[],
): UpdateWrite | undefined {
  const reclaimed = pods.filter(({ count }) => count > 0);
  const isSame =
    reclaimed.length === (stored.status?.reclaimablePods?.length ?? 0) &&
    reclaimed.every(({ name, count }) => reclaimedOf(stored, name) === count);
  if (isSame) return undefined;
  const patch = new GuardedPatch(stored).set(['status', 'reclaimablePods'], reclaimed);
  return writeOf(stored, patch, 'the number of its finished pods changed');
}
