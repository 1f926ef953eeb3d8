import type { Pod, StringMap } from './wire.ts';

/** Sent once, after the status change that it reports is stored. */
export type Announcement =
  | { type: 'event'; severity: 'Normal' | 'Warning'; reason: string; message: string }
  | { type: 'count'; metric: string; labels?: StringMap };

/** Holds for as long as the plugin returns it. Repeating one costs no write. */
export type Effect =
  | { type: 'warning'; reason: string; message: string }
  | { type: 'gauge'; metric: string; labels?: StringMap; value: number }
  | { type: 'wake'; at: Date }
  /** Marks a pod of the workload's namespace as a `DisruptionTarget`, then deletes it. Needs `evictsPods`. */
  | { type: 'evict'; pod: Pod; reason: string; message: string };

/** A series with labels is removed with the workload that made it. `leader` is 1 on the active replica. */
export interface MetricDeclaration {
  type: 'counter' | 'gauge' | 'leader';
  help: string;
  labels?: readonly string[];
}
