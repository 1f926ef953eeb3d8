import { asError } from '../errors.ts';
import { type Backoff, backoffMs, type Clock, systemClock } from '../time.ts';
import { Delays } from './delays.ts';
import { Lanes, outranks, type Priority } from './lanes.ts';
import type { WorkqueueOptions, WorkResult } from './options.ts';
import { Workers } from './workers.ts';

const DEFAULT_BACKOFF: Backoff = { initialMs: 5, maxMs: 300_000 };
const DEFAULT_TIMEOUT_MS = 300_000;

interface Waiting {
  readonly group: string;
  readonly since: number;
  priority: Priority;
}

interface Reconcile {
  readonly group: string;
  readonly startedAt: number;
  readonly abort: AbortController;
  readonly cancelDeadline: () => void;
}

/** Reconciles keys: never twice at once for a key, and once for any number of adds while it waits. */
export class Workqueue {
  readonly name: string;
  readonly #options: WorkqueueOptions;
  readonly #clock: Clock;
  readonly #delays: Delays;
  /** A waiting key is also in a lane, unless its previous reconcile is still running. */
  readonly #waiting = new Map<string, Waiting>();
  readonly #lanes = new Lanes();
  /** A reconcile that is past its deadline holds no worker, but still holds its key. */
  readonly #running = new Map<string, Reconcile>();
  readonly #workers: Workers;
  readonly #reserve: Workers;
  readonly #failures = new Map<string, number>();
  readonly #drained = Promise.withResolvers<void>();
  #state: 'new' | 'started' | 'stopped' = 'new';
  #dispatch?: NodeJS.Immediate;

  constructor(options: WorkqueueOptions) {
    const { name, concurrency, reserve = 0, groupOf } = options;
    if (!Number.isInteger(concurrency) || concurrency < 1) {
      throw new RangeError(`queue ${name}: concurrency must be a whole number, 1 or more`);
    }
    if (!Number.isInteger(reserve) || reserve < 0) {
      throw new RangeError(`queue ${name}: reserve must be a whole number, 0 or more`);
    }
    this.name = name;
    this.#workers = new Workers(concurrency, groupOf !== undefined);
    this.#reserve = new Workers(reserve, groupOf !== undefined);
    this.#options = options;
    this.#clock = options.clock ?? systemClock;
    this.#delays = new Delays(this.#clock, (key, priority) => this.add(key, { priority }));
  }

  /** No key is waiting or running. Some may be delayed. */
  get isIdle(): boolean {
    return this.#waiting.size === 0 && this.#running.size === 0;
  }

  /** The age of each running reconcile. */
  get runningSeconds(): number[] {
    return [...this.#running.values()].map(({ startedAt }) => this.#secondsSince(startedAt));
  }

  /** A key that is already waiting keeps the higher of the two priorities. */
  add(key: string, { priority = 'normal' }: { readonly priority?: Priority } = {}): void {
    if (this.#state === 'stopped') return;
    let waiting = this.#waiting.get(key);
    if (!waiting) {
      waiting = { group: this.#options.groupOf?.(key) ?? '', since: this.#clock.now(), priority };
      this.#waiting.set(key, waiting);
      this.#options.metrics?.added?.();
      this.#options.metrics?.depthChanged?.(this.#waiting.size);
    } else if (outranks(priority, waiting.priority)) {
      this.#lanes.remove(waiting.priority, waiting.group, key);
      waiting.priority = priority;
    } else {
      return;
    }
    if (!this.#running.has(key)) this.#lanes.add(waiting.priority, waiting.group, key);
    this.#scheduleDispatch();
  }

  /** Of several delays the earliest wins. A reconcile that starts sooner cancels it. */
  addAfter(key: string, ms: number, { priority = 'normal' }: { readonly priority?: Priority } = {}): void {
    if (this.#state === 'stopped') return;
    if (ms <= 0) this.add(key, { priority });
    else this.#delays.set(key, ms, priority);
  }

  /** Drops the key's delay and its count of failures. */
  forget(key: string): void {
    this.#delays.cancel(key);
    this.#failures.delete(key);
  }

  start(): void {
    if (this.#state !== 'new') return;
    this.#state = 'started';
    this.#scheduleDispatch();
  }

  /** Starts no more reconciles. Resolves when the running ones have ended, or been aborted after `graceMs`. */
  async stop(graceMs = 0): Promise<void> {
    this.#state = 'stopped';
    clearImmediate(this.#dispatch);
    this.#delays.cancelAll();
    this.#waiting.clear();
    this.#options.metrics?.depthChanged?.(0);
    if (this.#running.size > 0 && graceMs > 0) {
      const cancel = this.#clock.after(graceMs, this.#drained.resolve);
      await this.#drained.promise;
      cancel();
    }
    for (const reconcile of this.#running.values()) {
      reconcile.cancelDeadline();
      reconcile.abort.abort(new DOMException(`queue ${this.name} has stopped`, 'AbortError'));
    }
    this.#drained.resolve();
  }

  /** On a later turn of the event loop, so that reconciles which never wait cannot starve sockets and timers. */
  #scheduleDispatch(): void {
    if (this.#state !== 'started') return;
    this.#dispatch ??= setImmediate(() => {
      this.#dispatch = undefined;
      this.#fill(this.#workers, () => this.#lanes.take(this.#workers.admits));
      // Any high-priority key that is left has no ordinary worker that its group may use.
      this.#fill(this.#reserve, () => this.#lanes.takeHigh(this.#reserve.admits));
    });
  }

  #fill(workers: Workers, takeNext: () => string | undefined): void {
    for (let free = workers.free; free > 0; free--) {
      const key = takeNext();
      const waiting = key === undefined ? undefined : this.#waiting.get(key);
      if (key === undefined || !waiting) return;
      void this.#run(key, waiting, workers);
    }
  }

  async #run(key: string, waiting: Waiting, workers: Workers): Promise<void> {
    const { handle, metrics, onError } = this.#options;
    const reconcile = this.#begin(key, waiting, workers);
    let result: WorkResult;
    try {
      result = (await handle(key, reconcile.abort.signal, { isReserve: workers === this.#reserve })) ?? {};
    } catch (error) {
      result = { retry: true };
      if (this.#state !== 'stopped' || !reconcile.abort.signal.aborted) onError?.(asError(error), key);
    }
    reconcile.cancelDeadline();
    workers.release(reconcile);
    this.#running.delete(key);
    metrics?.finished?.(this.#secondsSince(reconcile.startedAt));
    if (this.#state !== 'stopped') this.#requeue(key, result);
    else if (this.#running.size === 0) this.#drained.resolve();
  }

  #begin(key: string, { group, since }: Waiting, workers: Workers): Reconcile {
    const { metrics, timeoutMs = DEFAULT_TIMEOUT_MS } = this.#options;
    const abort = new AbortController();
    const cancelDeadline = this.#clock.after(timeoutMs, () => {
      metrics?.timedOut?.();
      abort.abort(new DOMException(`the reconcile of ${key} took more than ${timeoutMs} ms`, 'TimeoutError'));
      workers.release(reconcile);
      this.#scheduleDispatch();
    });
    const reconcile: Reconcile = { group, startedAt: this.#clock.now(), abort, cancelDeadline };
    this.#waiting.delete(key);
    this.#delays.cancel(key);
    this.#running.set(key, reconcile);
    workers.acquire(reconcile);
    metrics?.depthChanged?.(this.#waiting.size);
    metrics?.started?.(this.#secondsSince(since));
    return reconcile;
  }

  #requeue(key: string, { retry, retryPriority, afterMs }: WorkResult): void {
    const waiting = this.#waiting.get(key);
    if (waiting) this.#lanes.add(waiting.priority, waiting.group, key);
    if (retry) {
      const failures = this.#failures.get(key) ?? 0;
      this.#failures.set(key, failures + 1);
      this.#options.metrics?.retried?.();
      this.addAfter(key, backoffMs(this.#options.backoff ?? DEFAULT_BACKOFF, failures), {
        priority: retryPriority,
      });
    } else {
      this.#failures.delete(key);
    }
    if (afterMs !== undefined) this.addAfter(key, afterMs);
    this.#scheduleDispatch();
  }

  #secondsSince(time: number): number {
    return (this.#clock.now() - time) / 1000;
  }
}
