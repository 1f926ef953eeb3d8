// What the operator has recorded of a workload's attempts: in its history, or else in the Warnings of the last hour.
import { describeCause, FAILURE_GAP_MS, restartsIn } from '@coxswain/core/internal';
import type { AttemptCause, History } from '@coxswain/core/internal';
import type { Event } from './kinds.ts';
import { lastSeen } from './tree.ts';

/** The field `failure` of the JSON output. */
export interface Failure {
  /** One sentence. */
  summary: string;
  attempt?: number | undefined;
  /** As in a history, less the log. Absent if only an Event tells of it. */
  cause?: AttemptCause | undefined;
}

/** The field `recovery` of the JSON output. */
export interface Recovery {
  /** The one that failed. */
  attempt: number;
  /** No attempt begins before this. Only a history has it. */
  restartsAt?: string | undefined;
}

export interface Past {
  restarts: number;
  /** The latest. It explains what pods show up to the time `until`. It `isLast` unless an attempt has begun since. */
  recorded?: { failure: Failure; until: number; isLast: boolean } | undefined;
  /** One that was begun at the time `since`, and is not known to have ended. */
  recovery?: (Recovery & { since: number }) | undefined;
}

const ATTEMPT_FAILED = /^(?:\(combined from similar events\): )?Attempt (\d{1,9}) failed\. /;
const RECOVERY_NUMBER = / This is recovery (\d{1,9}) of \d+( for faults of the infrastructure)?\.$/;

export function failureFrom({ log: _log, ...cause }: AttemptCause, attempt?: number): Failure {
  return { summary: describeCause(cause), attempt, cause };
}

export function pastInHistory(history: History): Past {
  const { attempts, restartsAt } = history;
  const last = attempts.at(-1);
  const [recorded] = attempts.toReversed().flatMap((attempt): NonNullable<Past['recorded']> | [] => {
    const { number, cause, retried, endedAt = '' } = attempt;
    const isLast = attempt === last;
    if (cause && cause.class !== 'Queue')
      return { failure: failureFrom(cause, number), until: Date.parse(endedAt), isLast };
    if (!retried) return [];
    const until = Math.min(Date.parse(retried.lastAt) + FAILURE_GAP_MS, Date.parse(endedAt) || Infinity);
    return { failure: failureFrom(retried.first, number), until, isLast: false };
  });
  const recovery =
    last && restartsAt !== undefined
      ? { attempt: last.number, restartsAt, since: Date.parse(last.endedAt ?? restartsAt) }
      : undefined;
  return { restarts: restartsIn(history), recorded, recovery };
}

/** `ownRestarts` are those that the workload's status counts, to which its recoveries are added. */
export function pastInEvents(warnings: readonly Event[], ownRestarts: number): Past {
  const told = warnings
    .flatMap((event) => {
      const { reason, message = '' } = event;
      const [opening, attempt] = (reason === 'AttemptFailed' && ATTEMPT_FAILED.exec(message)) || [];
      if (opening === undefined) return [];
      const [closing = '', recoveries, sort] = RECOVERY_NUMBER.exec(message) ?? [];
      const summary = message.slice(opening.length, message.length - closing.length);
      return {
        at: lastSeen(event),
        attempt: Number(attempt),
        summary,
        recoveries: Number(recoveries ?? 0),
        sort,
      };
    })
    .sort((left, right) => right.at - left.at || right.attempt - left.attempt);
  // Faults of the infrastructure are numbered apart.
  const counts = [...Map.groupBy(told, ({ sort }) => sort).values()].map((alike) =>
    alike.reduce((most, { recoveries }) => Math.max(most, recoveries), 0),
  );
  const restarts = counts.reduce((sum, count) => sum + count, ownRestarts);
  const [latest] = told;
  if (!latest) return { restarts };
  const { at, attempt, summary } = latest;
  // A correction of the cause may follow the Warning that began the recovery.
  const begun = told.find((each) => each.attempt === attempt && each.recoveries > 0);
  return {
    restarts,
    recorded: { failure: { summary, attempt }, until: at, isLast: !begun },
    recovery: begun && { attempt, since: begun.at },
  };
}
