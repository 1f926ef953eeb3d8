import type { WorkqueueObserver } from '@coxswain/kube';
import type { StringMap } from '@coxswain/sdk';

export type LogFields = Record<string, unknown>;

export interface Logger {
  debug(message: string, fields?: LogFields): void;
  info(message: string, fields?: LogFields): void;
  warn(message: string, fields?: LogFields): void;
  error(message: string, fields?: LogFields): void;
}

/**
 * `requeue`: a write lost a race. `terminal`: the workload waits for a change. `panic`: the plugin threw.
 * `timeout`: the pass ran past its deadline. The last three are errors too.
 */
export type PassResult = 'success' | 'requeue' | 'requeue_after' | 'error' | 'terminal' | 'panic' | 'timeout';

/** What the controller of one plugin measures. */
export interface ControllerMetrics {
  readonly queue: WorkqueueObserver;
  passStarted(): void;
  passEnded(result: PassResult, seconds: number): void;
  /** From first seeing a workload unsuspended to the moment none of its children waits to be resumed. */
  resumed(seconds: number): void;
  /** Raises one of the plugin's declared counters. A series with labels belongs to the workload `uid`. */
  count(uid: string, metric: string, labels: StringMap | undefined): void;
  /** Sets one of the plugin's declared gauges, likewise. */
  gauge(uid: string, metric: string, labels: StringMap | undefined, value: number): void;
  /** Removes the series that belong to a deleted workload. */
  forget(uid: string): void;
}
