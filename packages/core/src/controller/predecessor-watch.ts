import { ApiError, type Change, type Informer, type Informers } from '@coxswain/kube';
import { pods, type Pod, type Predecessor } from '@coxswain/sdk';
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
import { PredecessorPods } from './predecessor-pods.ts';

const RETRY_MS = 1000;
/** A longer timer would fire at once. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

interface Sighting {
  renewal: string;
  /** Absent once the Lease has gone unrenewed for its duration. */
  holder?: string | undefined;
  expiry: Subscription;
}

/** A watch, and what it lists, in words. */
interface Source {
  informer: Informer<Lease> | Informer<Pod>;
  subject: string;
  hasListed: boolean;
}

function isForbidden({ informer: { lastError } }: Source): boolean {
  return lastError instanceof ApiError && lastError.code === 403;
}

/** Follows the Lease of the operator that a plugin replaces, and its pods if they are declared, in every namespace. */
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
  readonly #sources: Source[] = [];
  readonly #pods: PredecessorPods | undefined;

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
    this.#follow(this.#informer, `the Leases named ${predecessor.lease}`);
    if (!predecessor.pods) return;

    const { labelSelector } = predecessor.pods;
    const informer = informers.for(pods, { labelSelector });
    this.#pods = new PredecessorPods(predecessor.pods);
    this.#subscriptions.add(informer.changes$.subscribe((change) => this.#onPod(change)));
    this.#follow(informer, `the pods labelled ${labelSelector}`);
  }

  /** Why the plugin must not write now. */
  get waitingFor(): string | undefined {
    const { name, lease } = this.#predecessor;
    for (const namespace of this.#pods?.namespaces ?? []) {
      const pod = this.#isTrusted(namespace) && this.#pods?.servingIn(namespace);
      if (pod) return `${name} to stop: its pod ${namespace}/${pod} serves this kind`;
    }
    for (const namespace of this.#byNamespace.keys()) {
      const holder = this.#isTrusted(namespace) && this.#holderIn(namespace);
      if (holder) return `${name} to stop: ${holder} holds its Lease ${namespace}/${lease}`;
    }
    const failing = this.#unsettled.find(({ informer }) => informer.lastError);
    return failing && `a list of ${failing.subject}: ${failing.informer.lastError?.message}`;
  }

  /** Why the plugin must leave this namespace alone. An operator that runs there may serve it, and no other. */
  waitIn(namespace: string): string | undefined {
    if (this.#isTrusted(namespace)) return undefined;
    const { name, lease } = this.#predecessor;
    const pod = this.#pods?.servingIn(namespace);
    if (pod) return `Left to ${name} while its pod ${namespace}/${pod} serves this kind`;
    return this.#holderIn(namespace) && `Left to ${name} while the Lease ${namespace}/${lease} is held`;
  }

  get isClear(): boolean {
    return this.#unsettled.length === 0 && this.waitingFor === undefined;
  }

  /** An installation that is confined to its namespaces may not look. It runs, and says so. */
  get blindness(): string | undefined {
    const subjects = this.#sources.filter(isForbidden).map(({ subject }) => subject);
    if (subjects.length === 0) return undefined;
    return `Cannot tell whether ${this.#predecessor.name} runs: that takes list and watch on ${subjects.join(' and ')} in all namespaces`;
  }

  async whenSettled(signal: AbortSignal): Promise<void> {
    await Promise.all(this.#sources.map(({ informer }) => syncedOrFailed(informer, signal)));
  }

  stop(): void {
    this.#subscriptions.unsubscribe();
    for (const { expiry } of this.#byNamespace.values()) expiry.unsubscribe();
    this.changed$.complete();
    this.namespaceChanged$.complete();
  }

  get #unsettled(): Source[] {
    return this.#sources.filter((source) => !source.hasListed && !isForbidden(source));
  }

  #follow(informer: Source['informer'], subject: string): void {
    const source = { informer, subject, hasListed: false };
    this.#sources.push(source);
    this.#subscriptions.add(informer.errors$.subscribe(() => this.changed$.next()));
    informer.whenSynced().then(
      () => {
        source.hasListed = true;
        this.changed$.next();
      },
      () => undefined,
    );
  }

  /** One Lease stands for all the operator's kinds, and its pods say which it serves. */
  #holderIn(namespace: string): string | undefined {
    return this.#pods?.has(namespace) ? undefined : this.#byNamespace.get(namespace)?.holder;
  }

  #onPod({ type, object: pod }: Change<Pod>): void {
    const { namespace } = pod.metadata;
    const waited = this.waitIn(namespace) !== undefined;
    this.#pods?.note(pod, type === 'deleted');
    this.#announce(namespace, waited !== (this.waitIn(namespace) !== undefined));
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
