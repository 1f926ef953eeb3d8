// Every delay that the core chooses for a workload. Those that are facts about a child's kind are declared on it.

/** Siblings change in bursts. Waiting this long turns a burst into one reconcile and one status write. */
export const CHILD_BURST_MS = 100;
/** A reconcile looks at every child. Waiting longer for more of them keeps its share of the processor the same. */
export const BURST_MS_PER_CHILD = 0.1;
/** The watch announces whatever a write conflicted with. This only guards against a watch that has stalled. */
export const CONFLICT_REQUEUE_MS = 2000;
/** Likewise, the watch announces whatever put a child out of step again while it was being written. */
export const REPEATED_UPKEEP_MS = 2000;
/** We don't watch quotas or foreign objects, so poll. Back-off alone would grow to minutes. */
export const OBSTACLE_POLL_MS = 15_000;
/** An object that is used but not ours may be outside every watch, so its loss is noticed by polling. */
export const BORROWED_POLL_MS = 30_000;
/** A child that cannot carry our label is outside every watch. Polls slow down while it does not change. */
export const UNWATCHED_POLL = { initialMs: 500, maxMs: 30_000 };
/** The most that a minor change of status waits for the answer of a child's controller, to save a write. */
export const STATUS_DELAY_MS = 2000;
/** How long a stop waits for the first list of the queue's objects. */
export const QUEUE_LIST_PATIENCE_MS = 2000;
/** How long an unfinished workload waits for the sweep of all namespaces, before its own is swept apart. */
export const SWEEP_PATIENCE_MS = 2000;
/** After a change of spec, how long a start that is already on the wire may take before it is cut off. */
export const IN_FLIGHT_GRACE_MS = 1000;
/** How often, and for how long, an expired workload waits for its owner to store the outcome. */
export const OWNER_POLL_MS = 250;
export const OWNER_PATIENCE_MS = 30_000;
/** A wait for a child becomes a Warning after this, which is longer than a pod usually takes to end. */
export const LONG_WAIT_MS = 60_000;
/** Between the attempts of a probe, an action or `finalize`. */
export const CALL_BACKOFF = { initialMs: 500, maxMs: 30_000 };
export const RECONCILE_TIMEOUT_MS = 300_000;
/** The longest that an action waits for its cause to be stored, and the part of it that a log may take. */
export const HISTORY_PATIENCE_MS = 5000;
export const LOG_PATIENCE_MS = 2000;
/** Between the attempts to write a history. One that is refused waits the longest at once. */
export const HISTORY_BACKOFF = { initialMs: 250, maxMs: 60_000 };
/** How long a controller's start waits for its pods, its workloads' owners and their histories. */
export const FIRST_LISTS_PATIENCE_MS = 5000;
/** Between two searches for histories that have outlived their time. A quarter of that time is used, within these. */
export const HISTORY_SWEEP = { minMs: 1000, maxMs: 3_600_000, firstMs: 60_000 };
/** Likewise between two reads of a log, from the stall time-out. */
export const PROGRESS_POLL = { minMs: 1000, maxMs: 300_000 };
/** How long the failure of a pod that has gone is remembered. */
export const DEPARTED_PODS_MS = 600_000;
