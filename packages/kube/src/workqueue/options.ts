import type { Backoff, Clock } from '../time.ts';
import type { Priority } from './lanes.ts';

export interface WorkResult {
  /** Try again after this key's back-off. */
  readonly retry?: boolean;
  /** Of that retry. Default: `normal`. */
  readonly retryPriority?: Priority;
  /** Run again after this long at the latest. */
  readonly afterMs?: number;
}

/** What a queue reports for metrics. `Workqueue.runningSeconds` gives the ages of reconciles in progress. */
export interface WorkqueueObserver {
  /** A key that was not waiting now is. */
  added?(): void;
  retried?(): void;
  depthChanged?(depth: number): void;
  started?(waitedSeconds: number): void;
  finished?(workedSeconds: number): void;
  timedOut?(): void;
}

export interface WorkqueueOptions {
  readonly name: string;
  readonly concurrency: number;
  /** Extra workers, for high-priority keys whose group has no ordinary worker left. Default: 0. */
  readonly reserve?: number;
  /**
   * One reconcile. Starting it cancels the key's delay, so each reconcile asks again for the next that it needs.
   * On a reserve worker it should do only what is urgent, and return `afterMs: 0` to do the rest on an ordinary one.
   */
  readonly handle: (
    key: string,
    signal: AbortSignal,
    worker: { readonly isReserve: boolean },
  ) => Promise<WorkResult | void>;
  /** Groups take turns, and no group holds every worker of several, ordinary or reserve. */
  readonly groupOf?: (key: string) => string;
  /** When a reconcile's signal aborts. Default: 5 minutes. */
  readonly timeoutMs?: number;
  /** Default: 5 ms to 5 minutes. */
  readonly backoff?: Backoff;
  readonly metrics?: WorkqueueObserver;
  /** A reconcile threw. Its key backs off. */
  readonly onError?: (error: Error, key: string) => void;
  readonly clock?: Clock;
}
