/** Monotonic time and timers, so that tests can run on virtual time. */
export interface Clock {
  /** Milliseconds from an arbitrary start. Setting the wall clock does not move it. */
  now(): number;
  /** Calls back once. The returned function cancels. */
  after(ms: number, callback: () => void): () => void;
}

/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => performance.now(),
  after(ms, callback) {
    let timer: NodeJS.Timeout;
    const arm = (left: number): void => {
      timer =
        left > LONGEST_TIMER_MS
          ? setTimeout(arm, LONGEST_TIMER_MS, left - LONGEST_TIMER_MS)
          : setTimeout(callback, Math.max(0, Math.ceil(left)));
    };
    arm(ms);
    return () => clearTimeout(timer);
  },
};

/** Rejects with the signal's reason as soon as it aborts. */
export async function sleep(ms: number, signal?: AbortSignal, clock: Clock = systemClock): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const cancel = clock.after(ms, resolve);
  try {
    await untilAborted(promise, signal);
  } finally {
    cancel();
  }
}

/** Stops waiting when the signal aborts. The work behind the promise goes on. */
export async function untilAborted<Value>(work: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  const aborted = Promise.withResolvers<never>();
  const unlink = onAbort(signal, aborted.reject);
  try {
    return await Promise.race([aborted.promise, work]);
  } finally {
    unlink();
  }
}

/** Calls back when the signal aborts, at once if it already has. The returned function cancels. */
export function onAbort(signal: AbortSignal | undefined, callback: (reason: Error) => void): () => void {
  const listener = (): void => callback(signal?.reason as Error);
  if (signal?.aborted) listener();
  else signal?.addEventListener('abort', listener, { once: true });
  return () => signal?.removeEventListener('abort', listener);
}

export interface Backoff {
  readonly initialMs: number;
  readonly maxMs: number;
}

/** Doubles with each earlier failure up to the cap, less up to a quarter so that retries spread out. */
export function backoffMs({ initialMs, maxMs }: Backoff, earlierFailures: number): number {
  return Math.min(maxMs, initialMs * 2 ** earlierFailures) * (1 - Math.random() / 4);
}

/** A `MicroTime`. The API server refuses any other number of fractional digits than six. */
export function microTime(date: Date): string {
  return date.toISOString().replace('Z', '000Z');
}
