import { systemClock as timers, type Clock as Timers } from '@coxswain/kube/internal';

/** Monotonic time and timers, and the wall clock for times that the cluster stores. */
export interface Clock extends Timers {
  date(): Date;
}

export const systemClock: Clock = { ...timers, date: () => new Date() };
