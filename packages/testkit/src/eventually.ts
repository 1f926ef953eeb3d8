import { setTimeout as sleep } from 'node:timers/promises';

export interface EventuallyOptions {
  /** Default: one minute. It only bounds a failure, so it should be generous. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 250;

/**
 * Calls `check` until it neither throws nor returns `false`, and gives its result. When time runs out it
 * throws the last error, so that a failed assertion still shows its difference.
 */
export async function eventually<Result>(
  check: () => Result | Promise<Result>,
  { timeoutMs = 60_000, signal }: EventuallyOptions = {},
): Promise<Exclude<Result, false>> {
  const deadline = performance.now() + timeoutMs;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    signal?.throwIfAborted();
    try {
      const result = await check();
      if (result !== false) return result as Exclude<Result, false>;
      throw new Error(`still false after ${timeoutMs} ms: ${check.toString()}`);
    } catch (error) {
      if (performance.now() >= deadline) throw error;
    }
    await sleep(pause);
  }
}
