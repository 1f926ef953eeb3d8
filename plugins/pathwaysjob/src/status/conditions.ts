import { timestamp } from '@coxswain/sdk';
import type { Condition } from '@coxswain/sdk';

/** What a job is doing now. `since` is absent when only this reconcile knows of it. */
export interface State {
  type: 'Pending' | 'Running' | 'Suspended' | 'Completed' | 'Failed';
  reason: string;
  message: string;
  since?: string;
}

const MAX_MESSAGE_LENGTH = 32_768;

function enteredAt({ since }: State, stored: Condition | undefined, now: Date): string {
  // A JobSet's start-up conditions stay true through a suspension, so their time can predate the resume.
  const isNews =
    since !== undefined && (!stored || Date.parse(since) > Date.parse(stored.lastTransitionTime));
  if (isNews) return since;
  return stored?.status === 'True' ? stored.lastTransitionTime : timestamp(now);
}

/** One entry per type: the states that the job has left, as false, and then the one it is in, if any. */
export function conditionsIn(state: State | undefined, stored: readonly Condition[], now: Date): Condition[] {
  // Upstream's operator appends an entry for every change, so a list that it wrote repeats types.
  const latest = new Map(stored.map((condition) => [condition.type, condition]));
  const left = [...latest.values()]
    .filter(({ type }) => type !== state?.type)
    .map((condition) =>
      condition.status === 'False'
        ? condition
        : { ...condition, status: 'False', lastTransitionTime: timestamp(now) },
    );
  if (!state) return left;
  return [
    ...left,
    {
      type: state.type,
      status: 'True',
      reason: state.reason,
      message: state.message.slice(0, MAX_MESSAGE_LENGTH),
      lastTransitionTime: enteredAt(state, latest.get(state.type), now),
    },
  ];
}
