import { asError } from '../errors.ts';
import { type Backoff, backoffMs, type Clock, systemClock } from '../time.ts';
import { Delays } from './delays.ts';
import { FairQueue } from './fair-queue.ts';
import type { WorkqueueOptions, WorkResult } from './options.ts';

const DEFAULT_BACKOFF: Backoff = { initialMs: 5, maxMs: 300_000 };
const DEFAULT_TIMEOUT_MS = 300_000;
/** One turn in this many goes to a low-priority key, so that constant load cannot starve them. */
const LOW_PRIORITY_PERIOD = 8;

type Priority = 'normal' | 'low';

interface Waiting {
  readonly group: string;
  readonly since: number;
  priority: Priority;
}

interface Pass {
  readonly group: string;
  readonly startedAt: number;
  readonly abort: AbortController;
  readonly cancelDeadline: () => void;
}

/** Runs passes over keys: never two at once for a key, and one for any number of adds while it waits. */
export class Workqueue {
  readonly name: string;
  readonly #options: WorkqueueOptions;
  readonly #clock: Clock;
  readonly #delays: Delays;
  /** A waiting key is also in a lane, unless its previous pass is still running. */
  readonly #waiting = new Map<string, Waiting>();
  readonly #lanes: Record<Priority, FairQueue> = { normal: new FairQueue(), low: new FairQueue() };
  readonly #running = new Map<string, Pass>();
  /** The running passes that hold a worker. One past its deadline holds only its key. */
  readonly #workers = new Set<Pass>();
  readonly #failures = new Map<string, number>();
  readonly #drained = Promise.withResolvers<void>();
  #state: 'new' | 'started' | 'stopped' = 'new';
  #dispatch?: NodeJS.Immediate;
  #turn = 0;

  constructor(options: WorkqueueOptions) {
    if (!Number.isInteger(options.concurrency) || options.concurrency < 1) {
      throw new RangeError(`queue ${options.name}: concurrency must be a whole number, 1 or more`);
    }
    this.name = options.name;
    this.#options = options;
    this.#clock = options.clock ?? systemClock;
    this.#delays = new Delays(this.#clock, (key) => this.add(key));
  }

  /** No key is waiting or running. Some may be delayed. */
  get isIdle(): boolean {
    return this.#waiting.size === 0 && this.#running.size === 0;
  }

  /** The age of each running pass. */
  get runningSeconds(): number[] {
    return [...this.#running.values()].map(({ startedAt }) => this.#secondsSince(startedAt));
  }

  add(key: string, { priority = 'normal' }: { readonly priority?: Priority } = {}): void {
    if (this.#state === 'stopped') return;
    let waiting = this.#waiting.get(key);
    if (!waiting) {
      waiting = { group: this.#options.groupOf?.(key) ?? '', since: this.#clock.now(), priority };
      this.#waiting.set(key, waiting);
      this.#options.metrics?.added?.();
      this.#options.metrics?.depthChanged?.(this.#waiting.size);
    } else if (waiting.priority === 'low' && priority === 'normal') {
      this.#lanes.low.remove(waiting.group, key);
      waiting.priority = priority;
    } else {
      return;
    }
    if (!this.#running.has(key)) this.#lanes[waiting.priority].add(waiting.group, key);
    this.#scheduleDispatch();
  }

  /** Of several delays the earliest wins. A pass that starts sooner cancels it. */
  addAfter(key: string, ms: number): void {
    if (this.#state === 'stopped') return;
    if (ms <= 0) this.add(key);
    else this.#delays.set(key, ms);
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

  /** Starts no more passes. Resolves when the running ones have ended, or been aborted after `graceMs`. */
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
    for (const pass of this.#running.values()) {
      pass.cancelDeadline();
      pass.abort.abort(new DOMException(`queue ${this.name} has stopped`, 'AbortError'));
    }
    this.#drained.resolve();
  }

  /** On a later turn of the event loop, so that passes which never wait cannot starve sockets and timers. */
  #scheduleDispatch(): void {
    if (this.#state !== 'started') return;
    this.#dispatch ??= setImmediate(() => {
      this.#dispatch = undefined;
      for (let free = this.#options.concurrency - this.#workers.size; free > 0; free--) {
        const key = this.#takeNext();
        const waiting = key === undefined ? undefined : this.#waiting.get(key);
        if (key === undefined || !waiting) return;
        void this.#run(key, waiting);
      }
    });
  }

  #takeNext(): string | undefined {
    const { concurrency, groupOf } = this.#options;
    const share = groupOf ? Math.max(1, concurrency - 1) : concurrency;
    const mayRun = (group: string): boolean =>
      this.#workers.size < share || this.#workers.values().some((pass) => pass.group !== group);
    const { normal, low } = this.#lanes;
    const [first, second] = (this.#turn + 1) % LOW_PRIORITY_PERIOD === 0 ? [low, normal] : [normal, low];
    const key = first.take(mayRun) ?? second.take(mayRun);
    if (key !== undefined) this.#turn++;
    return key;
  }

  async #run(key: string, waiting: Waiting): Promise<void> {
    const { handle, metrics, onError } = this.#options;
    const pass = this.#begin(key, waiting);
    let result: WorkResult;
    try {
      result = (await handle(key, pass.abort.signal)) ?? {};
    } catch (error) {
      result = { retry: true };
      if (this.#state !== 'stopped' || !pass.abort.signal.aborted) onError?.(asError(error), key);
    }
    pass.cancelDeadline();
    this.#workers.delete(pass);
    this.#running.delete(key);
    metrics?.finished?.(this.#secondsSince(pass.startedAt));
    if (this.#state !== 'stopped') this.#requeue(key, result);
    else if (this.#running.size === 0) this.#drained.resolve();
  }

  #begin(key: string, { group, since }: Waiting): Pass {
    const { metrics, timeoutMs = DEFAULT_TIMEOUT_MS } = this.#options;
    const abort = new AbortController();
    const cancelDeadline = this.#clock.after(timeoutMs, () => {
      metrics?.timedOut?.();
      abort.abort(new DOMException(`the pass over ${key} took more than ${timeoutMs} ms`, 'TimeoutError'));
      this.#workers.delete(pass);
      this.#scheduleDispatch();
    });
    const pass: Pass = { group, startedAt: this.#clock.now(), abort, cancelDeadline };
    this.#waiting.delete(key);
    this.#delays.cancel(key);
    this.#running.set(key, pass);
    this.#workers.add(pass);
    metrics?.depthChanged?.(this.#waiting.size);
    metrics?.started?.(this.#secondsSince(since));
    return pass;
  }

  #requeue(key: string, { retry, afterMs }: WorkResult): void {
    const waiting = this.#waiting.get(key);
    if (waiting) this.#lanes[waiting.priority].add(waiting.group, key);
    if (retry) {
      const failures = this.#failures.get(key) ?? 0;
      this.#failures.set(key, failures + 1);
      this.#options.metrics?.retried?.();
      this.addAfter(key, backoffMs(this.#options.backoff ?? DEFAULT_BACKOFF, failures));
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
