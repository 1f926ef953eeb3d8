import type { Clock } from '../time.ts';
import { outranks, type Priority } from './lanes.ts';

/** At most one timer for each key: the earliest asked for, with the highest priority. */
export class Delays {
  readonly #clock: Clock;
  readonly #onDue: (key: string, priority: Priority) => void;
  readonly #timers = new Map<string, { dueAt: number; priority: Priority; cancel: () => void }>();

  constructor(clock: Clock, onDue: (key: string, priority: Priority) => void) {
    this.#clock = clock;
    this.#onDue = onDue;
  }

  set(key: string, ms: number, asked: Priority): void {
    const dueAt = this.#clock.now() + ms;
    const earlier = this.#timers.get(key);
    const priority = earlier && outranks(earlier.priority, asked) ? earlier.priority : asked;
    if (earlier) earlier.priority = priority;
    if (dueAt >= (earlier?.dueAt ?? Infinity)) return;
    this.cancel(key);
    const cancel = this.#clock.after(ms, () => {
      this.#timers.delete(key);
      this.#onDue(key, timer.priority);
    });
    const timer = { dueAt, priority, cancel };
    this.#timers.set(key, timer);
  }

  cancel(key: string): void {
    this.#timers.get(key)?.cancel();
    this.#timers.delete(key);
  }

  cancelAll(): void {
    for (const key of this.#timers.keys()) this.cancel(key);
  }
}
