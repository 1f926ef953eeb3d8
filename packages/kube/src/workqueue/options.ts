import type { Backoff, Clock } from '../time.ts';

export interface WorkResult {
  /** Try again after this key's back-off. */
  readonly retry?: boolean;
  /** Run again after this long at the latest. */
  readonly afterMs?: number;
}

/** What a queue reports for metrics. `Workqueue.runningSeconds` gives the ages of passes in progress. */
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
  /** One pass. Starting it cancels the key's delay, so each pass asks again for the next that it needs. */
  readonly handle: (key: string, signal: AbortSignal) => Promise<WorkResult | void>;
  /** Groups take turns, and no group gets the last free worker of several. */
  readonly groupOf?: (key: string) => string;
  /** When a pass's signal aborts. Default: 5 minutes. */
  readonly timeoutMs?: number;
  /** Default: 5 ms to 5 minutes. */
  readonly backoff?: Backoff;
  readonly metrics?: WorkqueueObserver;
  /** A pass threw. Its key backs off. */
  readonly onError?: (error: Error, key: string) => void;
  readonly clock?: Clock;
}
