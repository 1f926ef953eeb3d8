// Every delay that the core chooses for a workload. Those that are facts about a child's kind are declared on it.

/** Siblings change in bursts. Waiting this long turns a burst into one reconcile and one status write. */
export const CHILD_BURST_MS = 100;
/** A reconcile looks at every child. Waiting longer for more of them keeps its share of the processor the same. */
export const BURST_MS_PER_CHILD = 0.1;
/** The watch announces whatever a write conflicted with. This only guards against a watch that has stalled. */
export const CONFLICT_REQUEUE_MS = 2000;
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
