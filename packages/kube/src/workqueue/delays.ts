import type { Clock } from '../time.ts';

/** At most one timer for each key: the earliest asked for. */
export class Delays {
  readonly #clock: Clock;
  readonly #onDue: (key: string) => void;
  readonly #timers = new Map<string, { dueAt: number; cancel: () => void }>();

  constructor(clock: Clock, onDue: (key: string) => void) {
    this.#clock = clock;
    this.#onDue = onDue;
  }

  set(key: string, ms: number): void {
    const dueAt = this.#clock.now() + ms;
    if (dueAt >= (this.#timers.get(key)?.dueAt ?? Infinity)) return;
    this.cancel(key);
    const cancel = this.#clock.after(ms, () => {
      this.#timers.delete(key);
      this.#onDue(key);
    });
    this.#timers.set(key, { dueAt, cancel });
  }

  cancel(key: string): void {
    this.#timers.get(key)?.cancel();
    this.#timers.delete(key);
  }

  cancelAll(): void {
    for (const key of this.#timers.keys()) this.cancel(key);
  }
}
