// I/O that a plugin declares and the core runs, beside the reconciles and never in one.
import type { Lookup } from './lookup.ts';
import type { Configuration, Observed, ProbeResult } from './observed.ts';
import type { KubeObject } from './wire.ts';

/** What a probe, an action and `finalize` are given. */
export interface CallContext<Settings = unknown> extends Configuration<Settings> {
  /** Aborts at the time-out, and when the operator stops. Pass it to `fetch`. */
  readonly signal: AbortSignal;
  /** The workload's namespace. */
  readonly namespace: string;
  /** Reads a declared look-up, such as a Secret with a token. */
  get<T extends KubeObject>(lookup: Lookup<T>, name: string): Promise<T | undefined>;
}

/** A read of something outside the cluster, repeated for as long as the plugin asks for its result. */
export interface Probe<Value = unknown, Settings = unknown> {
  /** For Events and logs. */
  readonly name: string;
  /** From the end of one read to the start of the next. Default: 10,000. */
  readonly everyMs?: number;
  /** Default: 10,000. */
  readonly timeoutMs?: number;
  /** Gives JSON. `key` is what the plugin asked for, such as a run's ID. */
  read(key: string, context: CallContext<Settings>): Promise<Value>;
}

/** Declares a probe. List the result in the plugin's `probes`. */
export function defineProbe<Value, Settings = unknown>(
  probe: Probe<Value, Settings>,
): Probe<Value, Settings> {
  return probe;
}

/**
 * The last result of a probe, which runs while `status`, `decide`, `effects` or a `when` asks for it. It is empty
 * at first, also after a restart. So `children` cannot ask: copy what it needs into status.
 */
export function probed<Value, Settings>(
  observed: Observed<Settings>,
  probe: Probe<Value, Settings>,
  key: string,
): ProbeResult<Value> {
  return (observed.probe?.(probe, key) ?? {}) as ProbeResult<Value>;
}

/** What an action is given. */
export interface ActionContext<Settings = unknown> extends CallContext<Settings> {
  /** The same in each attempt, across restarts too. It has only letters, digits, `-` and `_`. */
  readonly idempotencyKey: string;
}

/** A write outside the cluster. It runs at least once, and so may run twice. */
export interface Action<T extends KubeObject & { status?: object }, Settings = unknown> {
  /** Whether it is due. It must turn false once the result of `run` is in status. */
  when(workload: T, observed: Observed<Settings>): boolean;
  /** Gives top-level fields of status. A throw is retried with back-off. */
  run(workload: T, context: ActionContext<Settings>): Promise<Partial<NonNullable<T['status']>>>;
  /** For an action that is due more than once, such as the number of the attempt. Each value has its own key. */
  occasion?(workload: T): string;
  /** Default: 10,000. */
  readonly timeoutMs?: number;
}

/** What `finalize` is given. */
export interface FinalizeContext<Settings = unknown> extends ActionContext<Settings> {
  /** The key of an action. After a crash, that is all that names what it made, since status may lack its result. */
  idempotencyKeyOf(action: string): string;
}

/** An action at deletion. The workload's pods end at once, and the object stays until this has succeeded. */
export interface Finalize<T extends KubeObject, Settings = unknown> {
  run(workload: T, context: FinalizeContext<Settings>): Promise<void>;
  /** Default: 10,000. */
  readonly timeoutMs?: number;
  /** How long after the deletion a failure lets the object go, with a Warning. Default: never. */
  readonly giveUpAfterMs?: number;
}
