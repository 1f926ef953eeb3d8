import type { KubeClient } from '../client/client.ts';
import type { RequestOptions } from '../client/options.ts';
import { asError, isAlreadyExists, isConflict, isNotFound } from '../errors.ts';
import { type Clock, sleep, systemClock } from '../time.ts';
import { heldBy, type Lease, leases, vacated } from './lease.ts';

export interface LeaderElectorOptions {
  readonly namespace: string;
  readonly name: string;
  /** Unique to this process: a host name alone is shared with the process that it replaces. */
  readonly identity: string;
  /** How long others wait for a Lease that has stopped changing. Default: 15 s. */
  readonly leaseDurationMs?: number;
  /** How long the leader goes on without a renewal. Default: 10 s. */
  readonly renewDeadlineMs?: number;
  /** Default: 2 s. */
  readonly retryPeriodMs?: number;
  /** Reading or writing the Lease failed. Except on release, it is tried again. */
  readonly onError?: (error: Error) => void;
  readonly clock?: Clock;
}

export class NotLeaderError extends Error {
  override readonly name = 'NotLeaderError';
}

const DEFAULTS = {
  leaseDurationMs: 15_000,
  renewDeadlineMs: 10_000,
  retryPeriodMs: 2000,
  clock: systemClock,
};

/** Holds a Lease for one term. A process that has lost or released it does not stand again. */
export class LeaderElector {
  readonly #client: KubeClient;
  readonly #options: LeaderElectorOptions & typeof DEFAULTS;
  readonly #loss = new AbortController();
  /** Aborts on loss and on release. */
  readonly #term = new AbortController();
  /** The Lease as last seen, and when it was first seen so. */
  #seen?: { lease: Lease; at: number };
  /** When the last successful claim was begun, since others may count from any moment after that. */
  #renewedAt?: number;
  #hasClaimed = false;
  #cancelDeadline?: () => void;

  constructor(client: KubeClient, options: LeaderElectorOptions) {
    const {
      leaseDurationMs = DEFAULTS.leaseDurationMs,
      renewDeadlineMs = DEFAULTS.renewDeadlineMs,
      retryPeriodMs = DEFAULTS.retryPeriodMs,
      clock = DEFAULTS.clock,
    } = options;
    if (!(leaseDurationMs > renewDeadlineMs && renewDeadlineMs > retryPeriodMs && retryPeriodMs > 0)) {
      throw new RangeError(
        `leader election needs lease duration (${leaseDurationMs} ms) > renew deadline ` +
          `(${renewDeadlineMs} ms) > retry period (${retryPeriodMs} ms) > 0`,
      );
    }
    if (!options.identity) throw new RangeError('leader election needs an identity');
    this.#client = client;
    this.#options = { ...options, leaseDurationMs, renewDeadlineMs, retryPeriodMs, clock };
  }

  /** Aborts, with a `NotLeaderError` that says why, when leadership is lost. Not when it is released. */
  get lost(): AbortSignal {
    return this.#loss.signal;
  }

  get isLeading(): boolean {
    const { clock, renewDeadlineMs } = this.#options;
    return !this.#term.signal.aborted && clock.now() - (this.#renewedAt ?? -Infinity) < renewDeadlineMs;
  }

  /** For `beforeWrite`. It reads the clock, because a paused process may send a write before its timers fire. */
  assertLeading(): void {
    if (this.isLeading) return;
    if (this.#renewedAt !== undefined) this.#expire();
    throw new NotLeaderError(`this process does not hold ${this.#title}`);
  }

  /** Resolves once this process leads. Renewal then goes on, whatever the signal does, until loss or release. */
  async acquire(signal?: AbortSignal): Promise<void> {
    const { clock, retryPeriodMs } = this.#options;
    const campaign = AbortSignal.any(signal ? [signal, this.#term.signal] : [this.#term.signal]);
    for (;;) {
      await this.#attempt(campaign);
      campaign.throwIfAborted();
      if (this.isLeading) break;
      await sleep(retryPeriodMs * (1 + Math.random() / 5), campaign, clock);
    }
    void this.#keepRenewing();
  }

  /** Fences further writes at once, then hands the Lease back so that a follower need not wait. Never rejects. */
  async release(): Promise<void> {
    if (this.#term.signal.aborted) return;
    this.#end(new NotLeaderError(`${this.#title} was released`));
    // A claim that was cut off may still be stored, so it is read back; if it lands in between, read again.
    for (let tries = 0; this.#hasClaimed && tries < 2; tries++) {
      try {
        const lease = await this.#read();
        if (lease?.spec?.holderIdentity !== this.#options.identity) return;
        await this.#client.replace(leases, { ...lease, spec: vacated(lease.spec) }, this.#requestOptions());
        return;
      } catch (error) {
        if (!isConflict(error)) return this.#options.onError?.(asError(error));
      }
    }
  }

  get #title(): string {
    return `the Lease ${this.#options.namespace}/${this.#options.name}`;
  }

  async #keepRenewing(): Promise<void> {
    const { clock, retryPeriodMs } = this.#options;
    const { signal } = this.#term;
    while (!signal.aborted) {
      await sleep(retryPeriodMs, signal, clock).catch(() => undefined);
      if (this.isLeading) await this.#attempt(signal);
      else this.#expire();
    }
  }

  async #attempt(signal: AbortSignal): Promise<void> {
    const { clock, identity, onError } = this.#options;
    try {
      // The leader's own last write is nearly always current, which saves a read.
      if (this.#renewedAt !== undefined && (await this.#claim(this.#seen?.lease, signal))) return;

      const lease = await this.#read(signal);
      if (lease && lease.metadata.resourceVersion !== this.#seen?.lease.metadata.resourceVersion) {
        this.#seen = { lease, at: clock.now() };
      }
      // Deleting the Lease does not stop its holder, so the last holder seen is still waited for.
      const { holderIdentity: holder, leaseDurationSeconds = 0 } = this.#seen?.lease.spec ?? {};
      const isFree = !holder || holder === identity;
      if (!isFree && this.#renewedAt !== undefined) return this.#lose(`${holder} has taken ${this.#title}`);
      const hasExpired = clock.now() - (this.#seen?.at ?? 0) >= leaseDurationSeconds * 1000;
      if (isFree || hasExpired) await this.#claim(lease, signal);
    } catch (error) {
      if (!signal.aborted) onError?.(asError(error));
    }
  }

  /** Gives false if someone else changed the Lease first. */
  async #claim(current: Lease | undefined, signal: AbortSignal): Promise<boolean> {
    const { clock, identity, namespace, name, leaseDurationMs, renewDeadlineMs } = this.#options;
    const beganAt = clock.now();
    const spec = heldBy(identity, leaseDurationMs, current?.spec);
    const options = this.#requestOptions(signal);
    this.#hasClaimed = true;
    try {
      const lease = current
        ? await this.#client.replace(leases, { ...current, spec }, options)
        : await this.#client.create(leases, { metadata: { namespace, name }, spec }, options);
      this.#seen = { lease, at: clock.now() };
    } catch (error) {
      if (isConflict(error) || isAlreadyExists(error) || (current && isNotFound(error))) return false;
      throw error;
    }
    const leftMs = beganAt + renewDeadlineMs - clock.now();
    if (leftMs > 0 && !signal.aborted) {
      this.#renewedAt = beganAt;
      this.#cancelDeadline?.();
      this.#cancelDeadline = clock.after(leftMs, () => this.#expire());
    }
    return true;
  }

  #read(signal?: AbortSignal): Promise<Lease | undefined> {
    return this.#client.get(leases, this.#options, this.#requestOptions(signal));
  }

  /** The timeout leaves room for a second try, on a new connection, within the deadline. */
  #requestOptions(signal?: AbortSignal): RequestOptions {
    const timeoutMs = this.#options.renewDeadlineMs / 2;
    return {
      signal: signal ?? AbortSignal.timeout(Math.ceil(timeoutMs)),
      timeoutMs,
      urgent: true,
      unfenced: true,
    };
  }

  #expire(): void {
    this.#lose(`${this.#title} was not renewed within ${this.#options.renewDeadlineMs} ms`);
  }

  #lose(why: string): void {
    if (this.#term.signal.aborted) return;
    const error = new NotLeaderError(why);
    this.#end(error);
    this.#loss.abort(error);
  }

  #end(reason: Error): void {
    this.#cancelDeadline?.();
    this.#term.abort(reason);
  }
}
