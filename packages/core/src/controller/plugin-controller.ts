import { isNotFound, Workqueue, type WorkResult } from '@coxswain/kube';
import { qualifiedPluralOf, type ApiKind } from '@coxswain/sdk';
import { Subscription } from 'rxjs';
import { messageOf } from '../base/errors.ts';
import { withFields, type Logger } from '../base/logger.ts';
import { queueingOf } from '../queue/queueing.ts';
import { hasFinalizer } from '../reconcile/finalizer.ts';
import { RECONCILE_TIMEOUT_MS } from '../reconcile/timings.ts';
import { isUsable, syncedOrFailed, whenUsable, type Watched } from './cache-sync.ts';
import {
  forgetWorkload,
  stateOf,
  type ControllerDependencies,
  type ControllerState,
} from './controller-state.ts';
import { removeRetiredFinalizers } from './retired-finalizers.ts';
import { keyOf, Triggers } from './triggers.ts';
import { Worker } from './worker.ts';

const BY_NAMESPACE = 'namespace';
/** Workers that only stop pods, for when all the others wait for creates. */
const RESERVE_WORKERS = 4;

/** Watches one plugin's workloads and children, and reconciles each workload that needs it. */
export class PluginController {
  readonly #state: ControllerState;
  readonly #logger: Logger;
  readonly #watched: readonly (Watched & { kind: ApiKind })[];
  readonly #queue: Workqueue;
  readonly #triggers: Triggers;
  readonly #worker: Worker;
  readonly #subscriptions = new Subscription();
  readonly #stopping = new AbortController();
  #startedAt: Date;

  /** Starts the watches, so that a follower has warm caches. Writes nothing. */
  constructor(dependencies: ControllerDependencies) {
    const { active, metrics, concurrency, clock, logger } = dependencies;
    const { plugin } = active;
    this.#state = stateOf(dependencies);
    const { workloads, caches } = this.#state;
    workloads.addIndex(BY_NAMESPACE, ({ metadata }) => metadata.namespace);
    this.#logger = withFields(logger, { controller: plugin.name });
    this.#watched = [{ kind: plugin.resource, informer: workloads }, ...caches.all];
    this.#queue = new Workqueue({
      name: plugin.name,
      concurrency,
      reserve: RESERVE_WORKERS,
      timeoutMs: RECONCILE_TIMEOUT_MS,
      clock,
      metrics: metrics.queue,
      groupOf: (key) => key.slice(0, key.indexOf('/')),
      handle: (key, signal, { isReserve }) => this.#handle(key, signal, isReserve),
    });
    this.#worker = new Worker(this.#state);
    this.#triggers = new Triggers(plugin, this.#queue, this.#state, (uid) => this.#forget(uid));
    this.#startedAt = clock.date();
    this.#logWhyItWaits();
  }

  /** Resolves once each cache has synced or has failed once; `waitingFor` then says which. */
  async whenSettled(signal?: AbortSignal): Promise<void> {
    await Promise.all(this.#watched.map(({ informer }) => syncedOrFailed(informer, signal)));
  }

  /** Why nothing can be reconciled, such as a missing CRD. The controller logs it, and starts by itself later. */
  get waitingFor(): string | undefined {
    const unsynced = this.#watched.filter((watched) => !isUsable(watched));
    const { kind, informer } = unsynced.find(({ informer }) => informer.lastError) ?? unsynced[0] ?? {};
    if (!kind || !informer) return undefined;
    const name = qualifiedPluralOf(kind);
    if (!informer.lastError) return `the first list of ${name}`;
    return isNotFound(informer.lastError)
      ? `the CRD ${name} to be installed`
      : `access to ${name}: ${informer.lastError.message}`;
  }

  /** Call on becoming leader. Returns at once; reconciles begin when the caches have caught up. */
  start(): void {
    this.#begin(this.#stopping.signal).catch((error: unknown) => {
      if (!this.#stopping.signal.aborted) this.#logger.error(`Cannot start: ${messageOf(error)}`);
    });
  }

  /** Reconciles a namespace's workloads as at start-up, since another operator may have made children there. */
  resync(namespace: string): void {
    const { workloads, sweeps } = this.#state;
    sweeps.invalidate(namespace);
    for (const workload of workloads.byIndex(BY_NAMESPACE, namespace)) {
      if (!this.#triggers.knows(workload.metadata.uid)) continue;
      sweeps.require(workload.metadata.uid);
      this.#queue.add(keyOf(workload), { priority: 'low' });
    }
  }

  async stop(graceMs: number): Promise<void> {
    this.#stopping.abort();
    this.#subscriptions.unsubscribe();
    await this.#queue.stop(graceMs);
    this.#triggers.clear();
  }

  async #begin(signal: AbortSignal): Promise<void> {
    const { active, informers, client, clock, attempts, sweeps, workloads, namespaces } = this.#state;
    const hadSynced = this.#watched.filter(
      ({ informer }) => informer.synced && !isNotFound(informer.lastError),
    );
    await Promise.all(this.#watched.map((watched) => whenUsable(watched, signal)));
    // A cache that was warm while another replica led may not show that replica's last writes.
    await Promise.all(hadSynced.map(({ informer }) => informer.catchUp(signal)));
    await attempts.prepare(active, signal);
    signal.throwIfAborted();

    this.#startedAt = clock.date();
    // An operator that serves some namespaces may not list the others.
    if (!namespaces)
      sweeps.sweepAll(new Set(workloads.list().map(({ metadata }) => metadata.namespace)), signal);
    this.#subscriptions.add(this.#triggers.follow());
    const knows = (uid: string): boolean => this.#triggers.knows(uid);
    const wake = (namespace: string, name: string, isBurst: boolean): void =>
      this.#triggers.wake(`${namespace}/${name}`, isBurst);
    this.#subscriptions.add(attempts.follow(active, { knows, wake }, signal));
    for (const companion of active.plugin.companions ?? []) {
      if (!companion.retiredFinalizers?.length) continue;
      const informer = informers.for(companion.kind, {});
      this.#subscriptions.add(removeRetiredFinalizers(companion, informer, client, this.#logger).subscribe());
    }
    this.#queue.start();
    this.#logger.info('Controller started');
  }

  async #handle(key: string, signal: AbortSignal, isReserve: boolean): Promise<WorkResult> {
    const [namespace = '', name = ''] = key.split('/');
    const workload = this.#state.workloads.get(namespace, name);
    if (!workload || !this.#triggers.knows(workload.metadata.uid)) return {};
    const { uid, deletionTimestamp } = workload.metadata;
    if (deletionTimestamp && !hasFinalizer(workload)) {
      this.#state.calls.forget(uid);
      if (!queueingOf(this.#state.active.plugin).keeper) return {};
    }
    const result = await this.#worker.run({
      workload,
      signal,
      isReserve,
      startedAt: this.#startedAt,
      wake: this.#wakerOf(key),
      noteSize: (children) => this.#triggers.noteSize(uid, children),
    });
    // If it was deleted during the reconcile, that may have left something behind since.
    if (!this.#triggers.knows(uid)) this.#forget(uid);
    return result;
  }

  /** Made apart from the reconcile, so that a look-up which keeps it does not keep an old workload too. */
  #wakerOf(key: string): () => void {
    return () => this.#triggers.wake(key);
  }

  #forget(uid: string): void {
    this.#worker.forget(uid);
    forgetWorkload(this.#state, uid);
  }

  #logWhyItWaits(): void {
    let logged: string | undefined;
    for (const watched of this.#watched) {
      const subscription = watched.informer.errors$.subscribe(() => {
        if (isUsable(watched)) return;
        const { waitingFor } = this;
        if (waitingFor && waitingFor !== logged) this.#logger.warn(`Waiting for ${waitingFor}`);
        logged = waitingFor;
      });
      this.#subscriptions.add(subscription);
    }
  }
}
