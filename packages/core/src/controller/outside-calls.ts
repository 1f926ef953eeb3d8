import { backoffMs, deepFreeze, sleep, untilAborted } from '@coxswain/kube/internal';
import {
  clone,
  equalJson,
  type CallContext,
  type OperatorAddress,
  type ProbeResult,
  type Workload,
} from '@coxswain/sdk';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Clock } from '../base/clock.ts';
import { messageOf } from '../base/errors.ts';
import type { Logger } from '../base/logger.ts';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import { probeIdOf, type Call } from '../plugin/calls.ts';
import { contextOf } from '../plugin/observed.ts';
import type { Calls, CallState } from '../reconcile/cluster.ts';
import { CALL_BACKOFF } from '../reconcile/timings.ts';
import type { Lookups } from './lookups.ts';

/** Calls at once. The retries of each probe and action have their own places, so that a dead service cannot take those of a live one. */
const LIMITS = {
  fresh: { namespace: 32, plugin: 512 },
  retry: { namespace: 8, plugin: 128 },
};
/** An outside service may answer with a whole page. */
const LONGEST_ERROR = 500;

export interface CallScope {
  readonly workload: Workload;
  readonly logger: Logger;
  /** Queues the workload. */
  readonly wake: () => void;
}

/** What a call keeps of the reconcile that started it. */
type Caller = Omit<CallScope, 'workload'> & { readonly uid: string; readonly namespace: string };

interface CallDependencies {
  readonly active: ActivePlugin;
  readonly lookups: Lookups;
  readonly clock: Clock;
  readonly operator: () => OperatorAddress;
}

interface Entry {
  call: Call;
  isRunning: boolean;
  isStored: boolean;
  result?: { value: unknown };
  error?: string | undefined;
  isWanted: boolean;
  failures: number;
  /** Ends its wait, or aborts its attempt. */
  cancel?: () => void;
}

/** Runs one plugin's probes, actions and finalize steps beside its reconciles, and keeps their results. */
export class OutsideCalls {
  readonly #dependencies: CallDependencies;
  readonly #byWorkload = new Map<string, Map<string, Entry>>();
  readonly #pluginLimits = { fresh: pLimit(LIMITS.fresh.plugin), retry: pLimit(LIMITS.retry.plugin) };
  readonly #namespaceLimits = new Map<string, { limit: LimitFunction; users: number }>();

  constructor(dependencies: CallDependencies) {
    this.#dependencies = dependencies;
  }

  of({ workload, logger, wake }: CallScope): Calls {
    const { uid, namespace } = workload.metadata;
    const scope = { uid, namespace, logger, wake };
    return {
      states: () =>
        Array.from(this.#byWorkload.get(uid)?.values() ?? [], (entry): CallState => ({ ...entry })),
      want: (calls) => this.#want(scope, calls),
      noteStored: (states) => {
        for (const { call } of states) {
          const entry = this.#byWorkload.get(uid)?.get(call.id);
          if (entry) entry.isStored = true;
        }
      },
    };
  }

  probeResult(uid: string, name: string, key: string): ProbeResult {
    const { result, error } = this.#byWorkload.get(uid)?.get(probeIdOf(name, key)) ?? {};
    return { value: result?.value, error };
  }

  forget(uid: string): void {
    for (const entry of this.#byWorkload.get(uid)?.values() ?? []) drop(entry);
    this.#byWorkload.delete(uid);
  }

  #want(scope: Caller, calls: readonly Call[]): void {
    const { uid } = scope;
    const entries = this.#byWorkload.get(uid) ?? new Map<string, Entry>();
    const wanted = new Set(calls.map(({ id }) => id));
    for (const [id, entry] of entries) {
      if (wanted.has(id)) continue;
      entry.isWanted = false;
      // What an action did outside must reach status, even if it is no longer due.
      const owesResult = entry.call.type === 'action' && (entry.isRunning || entry.result) && !entry.isStored;
      if (owesResult) continue;
      drop(entry);
      entries.delete(id);
    }
    for (const call of calls) {
      const known = entries.get(call.id);
      // A retry is given the newest workload, whose owner may have corrected an address.
      const entry = Object.assign(known ?? newEntry(call), { call, isWanted: true });
      entries.set(call.id, entry);
      if (!entry.cancel && !entry.result) void this.#repeat(scope, entry);
    }
    if (entries.size > 0) this.#byWorkload.set(uid, entries);
    else this.#byWorkload.delete(uid);
  }

  async #repeat(scope: Caller, entry: Entry): Promise<void> {
    const cancelled = new AbortController();
    const { signal } = cancelled;
    entry.cancel = () => cancelled.abort();
    while (entry.isWanted && !signal.aborted) {
      await this.#inTurn(scope.namespace, entry, async () => {
        if (!signal.aborted) await this.#attempt(scope, entry, signal);
      });
      const { everyMs } = entry.call;
      if (entry.failures === 0 && everyMs === undefined) break;
      const delayMs = Math.max(
        everyMs ?? 0,
        entry.failures > 0 ? backoffMs(CALL_BACKOFF, entry.failures - 1) : 0,
      );
      await sleep(delayMs, signal, this.#dependencies.clock).catch(() => undefined);
    }
    entry.cancel = undefined;
  }

  async #attempt({ namespace, logger, wake }: Caller, entry: Entry, cancelled: AbortSignal): Promise<void> {
    const { clock } = this.#dependencies;
    const { call, result: before, error: errorBefore } = entry;
    const timeout = new AbortController();
    const cancelTimer = clock.after(call.timeoutMs, () =>
      timeout.abort(new Error(`no answer in ${call.timeoutMs / 1000} s`)),
    );
    const signal = AbortSignal.any([cancelled, timeout.signal]);
    entry.isRunning = true;
    try {
      const value = await untilAborted(call.run(this.#contextOf(namespace, signal)), signal);
      Object.assign(entry, { result: deepFreeze({ value: clone(value) }), error: undefined, failures: 0 });
      if (call.type !== 'probe')
        logger.info(`Ran the ${call.title}`, { action: call.type, idempotencyKey: call.id });
    } catch (error) {
      entry.error = describeFailure(error);
      entry.failures++;
    } finally {
      cancelTimer();
      entry.isRunning = false;
    }
    const isSame =
      before && errorBefore === undefined && entry.failures === 0 && equalJson(before, entry.result);
    if (!isSame && !cancelled.aborted) wake();
  }

  #contextOf(namespace: string, signal: AbortSignal): CallContext {
    const { active, lookups, clock, operator } = this.#dependencies;
    return {
      ...active.configuration,
      namespace,
      signal,
      get: (lookup, name) =>
        lookups.resolve({ namespace, signal }, (reader) =>
          contextOf(active, { now: clock.date(), operator: operator(), reader }).get(lookup, name),
        ),
    };
  }

  async #inTurn(namespace: string, { call, failures }: Entry, work: () => Promise<void>): Promise<void> {
    const lane = failures > 0 ? 'retry' : 'fresh';
    const key = lane === 'retry' ? `${namespace} ${call.title}` : namespace;
    const shared = this.#namespaceLimits.get(key) ?? { limit: pLimit(LIMITS[lane].namespace), users: 0 };
    this.#namespaceLimits.set(key, shared);
    shared.users++;
    await shared.limit(() => this.#pluginLimits[lane](work));
    if (--shared.users === 0) this.#namespaceLimits.delete(key);
  }
}

function newEntry(call: Call): Entry {
  return { call, isRunning: false, isStored: false, isWanted: true, failures: 0 };
}

function drop(entry: Entry): void {
  entry.isWanted = false;
  entry.cancel?.();
}

/** `fetch` says only that it failed, and puts why in the cause. */
function describeFailure(error: unknown): string {
  const cause = error instanceof Error && error.cause !== undefined ? `: ${messageOf(error.cause)}` : '';
  return (messageOf(error) + cause).slice(0, LONGEST_ERROR);
}
