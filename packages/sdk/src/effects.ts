import type { Pod, StringMap } from './wire.ts';

/** Sent once, after the status change that it reports is stored. */
export type Announcement =
  | {
      type: 'event';
      severity: 'Normal' | 'Warning';
      reason: string;
      message: string;
      /** Such Events are limited apart from the workload's others, so that many of them cannot crowd those out. */
      isRoutine?: boolean;
    }
  | { type: 'count'; metric: string; labels?: StringMap };

/** Holds for as long as the plugin returns it. Repeating one costs no write. */
export type Effect =
  | { type: 'warning'; reason: string; message: string }
  | { type: 'gauge'; metric: string; labels?: StringMap; value: number }
  | { type: 'wake'; at: Date }
  /** Marks a pod of the workload's namespace as a `DisruptionTarget`, then deletes it. Needs `evictsPods`. */
  | { type: 'evict'; pod: Pod; reason: string; message: string };

/**
 * A series with labels is removed with the workload that made it. `leader` is 1 on the active replica. Plugins that
 * declare one name with the same type and labels share that metric.
 */
export interface MetricDeclaration {
  type: 'counter' | 'gauge' | 'leader';
  help: string;
  labels?: readonly string[];
}
