import type { Clock } from '../base/clock.ts';
import { WIDTH } from '../base/in-parallel.ts';

/** After this long with no admission request, writes have the thread to themselves. */
const ADMISSION_GAP_MS = 250;
/** For this long after a call the API server is still at work on that request, which takes one of the places. */
const ONE_REQUEST_MS = 6;
const BUSY_FOR_MS = 20;
/** An API server that pauses leaves the thread idle for a moment too, and more writes would only queue there. */
const CALM_FOR_MS = 250;
/** Of the time. Beyond it, a request is likely to wait behind several replies. */
const MOST_BUSY = 0.25;
const NARROWING = 4;
const NARROWEST = 2;
/** Any tenant can have webhooks called, so that must not slow another's workload much below a write in this time. */
const SLOWEST_PACE_MS = 10;
/** The weight of each new write in the average of their durations. */
const SMOOTHING = 0.05;

/** The milliseconds for which this thread has worked. */
const busyMsOfThread = (): number => performance.eventLoopUtilization().active;

/**
 * How many creates, resumes and edits one workload may have in flight. Webhooks share the thread, so while they are
 * called the writes narrow until it is mostly free. Writes that mostly wait for a distant server stay wide.
 */
export class WritePace {
  readonly #clock: Clock;
  readonly #busyMs: () => number;
  #width = WIDTH;
  #calledAt = -Infinity;
  #writeMs = 0;
  #since = { at: 0, busyMs: 0 };

  constructor(clock: Clock, busyMs = busyMsOfThread) {
    this.#clock = clock;
    this.#busyMs = busyMs;
  }

  get width(): number {
    const sinceMs = this.#clock.now() - this.#calledAt;
    if (sinceMs > ADMISSION_GAP_MS) return WIDTH;
    const narrowed = sinceMs < ONE_REQUEST_MS ? this.#width - 1 : this.#width;
    return Math.min(WIDTH, Math.max(narrowed, Math.round(this.#writeMs / SLOWEST_PACE_MS)));
  }

  noteWrite(durationMs: number): void {
    this.#writeMs += SMOOTHING * (durationMs - this.#writeMs);
  }

  /** One request alone, such as the one that resumes a workload, narrows nothing. */
  noteAdmission(): void {
    const now = { at: this.#clock.now(), busyMs: this.#busyMs() };
    const [elapsedMs, busyMs] = [now.at - this.#since.at, now.busyMs - this.#since.busyMs];
    const isFirst = now.at - this.#calledAt > ADMISSION_GAP_MS;
    this.#calledAt = now.at;
    if (isFirst) this.#width = WIDTH;
    else if (elapsedMs >= BUSY_FOR_MS && busyMs > MOST_BUSY * elapsedMs)
      this.#width = Math.max(NARROWEST, Math.ceil(this.#width / NARROWING));
    else if (elapsedMs >= CALM_FOR_MS) this.#width = Math.min(WIDTH, this.#width + 1);
    else return;
    this.#since = now;
  }
}
