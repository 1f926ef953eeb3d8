import { ApiError, type Change, type Informer, type Informers } from '@coxswain/kube';
import type { Predecessor } from '@coxswain/sdk';
import { defer, retry, Subject, Subscription, switchMap, timer } from 'rxjs';
import { syncedOrFailed } from '../controller/synced-or-failed.ts';
import { durationMsOf, firstWaitMsOf, leases, renewalOf, type Lease } from './lease.ts';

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
  readonly #predecessor: Predecessor;
  readonly #informer: Informer<Lease>;
  readonly #ownNamespace: string | undefined;
  readonly #byNamespace = new Map<string, Sighting>();
  readonly #subscriptions = new Subscription();
  #hasListed = false;

  /** `informers` must span all namespaces. `ownLease` is the one that this operator's replicas compete for. */
  constructor(
    predecessor: Predecessor,
    informers: Informers,
    ownLease?: { namespace: string; name: string },
  ) {
    this.#predecessor = predecessor;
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
      if (holder) return `${name} to stop: ${holder} holds its Lease ${namespace}/${lease}`;
    }
    if (this.#hasListed || this.blindness) return undefined;
    const { lastError } = this.#informer;
    return lastError && `a list of the Leases named ${lease}: ${lastError.message}`;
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
      const waitMs = previous ? durationMsOf(lease) : firstWaitMsOf(lease, new Date());
      const expiry = this.#whenUnrenewed(waitMs, () => {
        sighting.holder = undefined;
        this.changed$.next();
      });
      const sighting: Sighting = { renewal, holder: lease.spec?.holderIdentity, expiry };
      this.#byNamespace.set(namespace, sighting);
    }
    this.changed$.next();
  }

  /** A watch that has stalled shows no renewal either, so the API server has the last word. */
  #whenUnrenewed(waitMs: number, onExpiry: () => void): Subscription {
    const caughtUp$ = defer(() => this.#informer.catchUp()).pipe(retry({ delay: RETRY_MS }));
    return timer(Math.min(waitMs, LONGEST_WAIT_MS))
      .pipe(switchMap(() => caughtUp$))
      .subscribe(onExpiry);
  }
}
