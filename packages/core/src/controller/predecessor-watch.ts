import { ApiError, type Change, type Informer, type Informers } from '@coxswain/kube';
import type { Predecessor } from '@coxswain/sdk';
import { defer, retry, Subject, Subscription, switchMap, timer } from 'rxjs';
import { syncedOrFailed } from './cache-sync.ts';
import type { Clock } from '../base/clock.ts';
import {
  durationMsOf,
  firstWaitMsOf,
  isTrusted,
  leases,
  renewalOf,
  type Lease,
} from './predecessor-lease.ts';

const RETRY_MS = 1000;
/** A longer timer would fire at once. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

interface Sighting {
  renewal: string;
  /** Absent once the Lease has gone unrenewed for its duration. */
  holder?: string | undefined;
  expiry: Subscription;
}

/** Follows the Lease of the operator that a plugin replaces, in every namespace, with one watch. */
export class PredecessorWatch {
  /** `waitingFor` or `blindness` may have changed. */
  readonly changed$ = new Subject<void>();
  /** A namespace for which `waitIn` has changed. */
  readonly namespaceChanged$ = new Subject<string>();
  readonly #predecessor: Predecessor;
  readonly #trustedNamespaces: readonly string[];
  readonly #clock: Clock;
  readonly #informer: Informer<Lease>;
  readonly #ownNamespace: string | undefined;
  readonly #byNamespace = new Map<string, Sighting>();
  readonly #subscriptions = new Subscription();
  #hasListed = false;

  /** `informers` must span all namespaces. */
  constructor(
    predecessor: Predecessor,
    informers: Informers,
    {
      election: ownLease,
      trustedNamespaces,
    }: { election?: { name: string; namespace: string }; trustedNamespaces: readonly string[] },
    clock: Clock,
  ) {
    this.#clock = clock;
    this.#predecessor = predecessor;
    this.#trustedNamespaces = trustedNamespaces;
    // Given its predecessor's configuration file, this operator takes that very Lease, and the election parts them.
    this.#ownNamespace = ownLease?.name === predecessor.lease ? ownLease.namespace : undefined;
    this.#informer = informers.for(leases, { fieldSelector: `metadata.name=${predecessor.lease}` });
    this.#subscriptions.add(this.#informer.changes$.subscribe((change) => this.#onChange(change)));
    this.#subscriptions.add(this.#informer.errors$.subscribe(() => this.changed$.next()));
    this.#informer.whenSynced().then(
      () => {
        this.#hasListed = true;
        this.changed$.next();
      },
      () => undefined,
    );
  }

  /** Why the plugin must not write now. */
  get waitingFor(): string | undefined {
    const { name, lease } = this.#predecessor;
    for (const [namespace, { holder }] of this.#byNamespace) {
      if (holder && this.#isTrusted(namespace))
        return `${name} to stop: ${holder} holds its Lease ${namespace}/${lease}`;
    }
    if (this.#hasListed || this.blindness) return undefined;
    const { lastError } = this.#informer;
    return lastError && `a list of the Leases named ${lease}: ${lastError.message}`;
  }

  /** Why the plugin must leave this namespace alone. An operator that runs there may serve it, and no other. */
  waitIn(namespace: string): string | undefined {
    if (!this.#byNamespace.get(namespace)?.holder || this.#isTrusted(namespace)) return undefined;
    const { name, lease } = this.#predecessor;
    return `Left to ${name} while the Lease ${namespace}/${lease} is held`;
  }

  get isClear(): boolean {
    return (this.#hasListed || this.blindness !== undefined) && this.waitingFor === undefined;
  }

  /** An installation that is confined to its namespaces may not look. It runs, and says so. */
  get blindness(): string | undefined {
    const { lastError } = this.#informer;
    if (!(lastError instanceof ApiError && lastError.code === 403)) return undefined;
    const { name, lease } = this.#predecessor;
    return `Cannot tell whether ${name} runs: that takes list and watch on the Leases named ${lease} in all namespaces`;
  }

  async whenSettled(signal: AbortSignal): Promise<void> {
    await syncedOrFailed(this.#informer, signal);
  }

  stop(): void {
    this.#subscriptions.unsubscribe();
    for (const { expiry } of this.#byNamespace.values()) expiry.unsubscribe();
    this.changed$.complete();
    this.namespaceChanged$.complete();
  }

  #isTrusted(namespace: string): boolean {
    return isTrusted(namespace, this.#predecessor, this.#trustedNamespaces);
  }

  #announce(namespace: string, isNewlyHeldOrFree: boolean): void {
    if (this.#isTrusted(namespace)) this.changed$.next();
    else if (isNewlyHeldOrFree) this.namespaceChanged$.next(namespace);
  }

  #onChange({ type, object: lease, previous }: Change<Lease>): void {
    const { namespace } = lease.metadata;
    const renewal = type === 'deleted' ? undefined : renewalOf(lease);
    const earlier = this.#byNamespace.get(namespace);
    if (namespace === this.#ownNamespace || renewal === earlier?.renewal) return;

    earlier?.expiry.unsubscribe();
    if (renewal === undefined) {
      this.#byNamespace.delete(namespace);
    } else {
      const waitMs = previous ? durationMsOf(lease) : firstWaitMsOf(lease, this.#clock.date());
      const expiry = this.#whenUnrenewed(waitMs, () => {
        sighting.holder = undefined;
        this.#announce(namespace, true);
      });
      const sighting: Sighting = { renewal, holder: lease.spec?.holderIdentity, expiry };
      this.#byNamespace.set(namespace, sighting);
    }
    this.#announce(namespace, (earlier?.holder === undefined) !== (renewal === undefined));
  }

  /** A watch that has stalled shows no renewal either, so the API server has the last word. */
  #whenUnrenewed(waitMs: number, onExpiry: () => void): Subscription {
    const caughtUp$ = defer(() => this.#informer.catchUp()).pipe(retry({ delay: RETRY_MS }));
    return timer(Math.min(waitMs, LONGEST_WAIT_MS))
      .pipe(switchMap(() => caughtUp$))
      .subscribe(onExpiry);
  }
}
