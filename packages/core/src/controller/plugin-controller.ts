import { randomUUID } from 'node:crypto';
import { isNotFound, Workqueue, type EventRecorder, type Informers, type KubeClient } from '@coxswain/kube';
import {
  qualifiedPluralOf,
  type ApiKind,
  type OperatorAddress,
  type Plugin,
  type Workload,
} from '@coxswain/sdk';
import { Subscription } from 'rxjs';
import type { Lookups } from './lookups.ts';
import { messageOf } from '../plugin/problems.ts';
import { queueEntries } from '../queue/through-child.ts';
import { isFinished } from '../plugin/status.ts';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import { ChildCaches } from './child-caches.ts';
import { FreedNames } from './tombstones.ts';
import type { PassDependencies, PassOutcome } from './pass-state.ts';
import { runPass, standBack } from '../reconcile/reconcile.ts';
import { Reporter } from './reporter.ts';
import { removeRetiredFinalizers } from './retired-finalizers.ts';
import { StrayChildren } from './unwatched-children.ts';
import { isUsable, syncedOrFailed, whenUsable, type Watched } from './cache-sync.ts';
import type { ControllerMetrics, Logger, PassResult } from './controller-metrics.ts';
import { WorkloadTracker } from './triggers.ts';

const PASS_TIMEOUT_MS = 300_000;
const BY_NAMESPACE = 'namespace';

export interface ControllerDependencies {
  active: ActivePlugin;
  client: KubeClient;
  informers: Informers;
  lookups: Lookups;
  recorder: EventRecorder;
  logger: Logger;
  metrics: ControllerMetrics;
  operator: () => OperatorAddress;
  /** Every plugin whose controller this process runs. */
  peers: readonly Plugin[];
  /** Passes at once. */
  concurrency: number;
  /** Why the workloads of a namespace are left to another operator for now. */
  waitIn?: (namespace: string) => string | undefined;
}

/** Watches one plugin's workloads and children, and runs a pass for each workload that needs one. */
export class PluginController {
  readonly #dependencies: ControllerDependencies;
  readonly #passDependencies: PassDependencies;
  readonly #watched: readonly (Watched & { kind: ApiKind })[];
  readonly #queue: Workqueue;
  readonly #tracker: WorkloadTracker;
  readonly #subscriptions = new Subscription();
  readonly #stopping = new AbortController();

  /** Starts the watches, so that a follower has warm caches. Writes nothing. */
  constructor(dependencies: ControllerDependencies) {
    const { active, client, informers, recorder, metrics, concurrency } = dependencies;
    const { plugin } = active;
    const workloads = informers.for(plugin.resource, {});
    workloads.addIndex(BY_NAMESPACE, ({ metadata }) => metadata.namespace);
    const caches = new ChildCaches(active.owns, informers);
    const freedNames = new FreedNames();
    this.#dependencies = dependencies;
    this.#watched = [{ kind: plugin.resource, informer: workloads }, ...caches.all];
    this.#passDependencies = {
      ...dependencies,
      workloads,
      caches,
      freedNames,
      strays: new StrayChildren(client, caches, plugin.resource),
      hasUnfinishedOwner: (workload) => hasUnfinishedOwner(workload, dependencies),
      reporter: new Reporter({ plugin, client, recorder, metrics }),
    };
    this.#queue = new Workqueue({
      name: plugin.name,
      concurrency,
      timeoutMs: PASS_TIMEOUT_MS,
      metrics: metrics.queue,
      groupOf: (key) => key.slice(0, key.indexOf('/')),
      handle: (key, signal) => this.#handle(key, signal),
    });
    this.#tracker = new WorkloadTracker(plugin, this.#queue, freedNames, (uid) => {
      metrics.forget(uid);
      recorder.forget(uid);
    });
    this.#logWhyItWaits();
  }

  /** Resolves once each cache has synced or has failed once; `waitingFor` then says which. */
  async whenSettled(signal?: AbortSignal): Promise<void> {
    await Promise.all(this.#watched.map(({ informer }) => syncedOrFailed(informer, signal)));
  }

  /** Why no pass can run, such as a missing CRD. The controller logs it, and starts by itself later. */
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

  /** Call on becoming leader. Returns at once; passes begin when the caches have caught up. */
  start(): void {
    this.#begin(this.#stopping.signal).catch((error: unknown) => {
      if (!this.#stopping.signal.aborted) this.#log('error', `Cannot start: ${messageOf(error)}`);
    });
  }

  /** Reconciles a namespace's workloads as at start-up, since another operator may have made children there. */
  resync(namespace: string): void {
    const { workloads, strays } = this.#passDependencies;
    strays.forget(namespace);
    for (const workload of workloads.byIndex(BY_NAMESPACE, namespace)) {
      const memory = this.#tracker.memoryOf(workload);
      if (!memory) continue;
      memory.needsSweep = true;
      this.#queue.add(`${namespace}/${workload.metadata.name}`, { priority: 'low' });
    }
  }

  async stop(graceMs: number): Promise<void> {
    this.#stopping.abort();
    this.#subscriptions.unsubscribe();
    await this.#queue.stop(graceMs);
    this.#tracker.clear();
  }

  async #begin(signal: AbortSignal): Promise<void> {
    const { active, informers, client } = this.#dependencies;
    const hadSynced = this.#watched.filter(
      ({ informer }) => informer.synced && !isNotFound(informer.lastError),
    );
    await Promise.all(this.#watched.map((watched) => whenUsable(watched, signal)));
    // A cache that was warm while another replica led may not show that replica's last writes.
    await Promise.all(hadSynced.map(({ informer }) => informer.catchUp(signal)));
    signal.throwIfAborted();

    const { workloads, caches } = this.#passDependencies;
    this.#subscriptions.add(this.#tracker.follow(workloads, caches));
    for (const companion of active.plugin.companions ?? []) {
      if (!companion.retiredFinalizers?.length) continue;
      const removal = removeRetiredFinalizers(
        companion,
        informers.for(companion.kind, {}),
        client,
        (error, object) => {
          this.#log(
            'warn',
            `Cannot remove a finalizer from ${object.kind} ${object.metadata.name}: ${messageOf(error)}`,
          );
        },
      );
      this.#subscriptions.add(removal.subscribe());
    }
    this.#queue.start();
    this.#log('info', 'Controller started');
  }

  async #handle(key: string, signal: AbortSignal): Promise<{ retry?: boolean; afterMs?: number }> {
    const { active, lookups, metrics, waitIn } = this.#dependencies;
    const { workloads, caches } = this.#passDependencies;
    const [namespace = '', name = ''] = key.split('/');
    const workload: Workload | undefined = workloads.get(namespace, name);
    const memory = workload && this.#tracker.memoryOf(workload);
    if (!workload || !memory || workload.metadata.deletionTimestamp) return {};

    const declared = [
      ...active.reads,
      ...caches.all.flatMap(({ cached, live }) => [cached, live]),
      queueEntries,
    ];
    const session = lookups.open({
      declared,
      namespace,
      signal,
      dependent: { wake: () => this.#queue.add(key) },
    });
    const startedAt = performance.now();
    let result: PassResult = 'error';
    metrics.passStarted();
    try {
      const subject = { workload, memory, session, signal };
      const wait = waitIn?.(namespace);
      const outcome = await (wait
        ? standBack(this.#passDependencies, subject, wait)
        : runPass(this.#passDependencies, subject));
      result = resultOf(outcome);
      this.#logPass(
        workload,
        outcome.problems.map(({ message }) => message),
        result,
      );
      return { retry: outcome.retry, afterMs: outcome.afterMs };
    } catch (error) {
      if (signal.aborted) result = 'timeout';
      if (!this.#stopping.signal.aborted) this.#logPass(workload, [messageOf(error)], result);
      return { retry: true };
    } finally {
      this.#tracker.keepSession(workload, session);
      metrics.passEnded(result, (performance.now() - startedAt) / 1000);
    }
  }

  #logPass(
    { metadata: { namespace, name } }: Workload,
    failures: readonly string[],
    result: PassResult,
  ): void {
    const [first] = failures;
    if (first === undefined) return;
    const more = failures.length > 1 ? ` (and ${failures.length - 1} more)` : '';
    this.#log(result === 'panic' ? 'error' : 'warn', first + more, {
      namespace,
      name,
      reconcileID: randomUUID(),
    });
  }

  #logWhyItWaits(): void {
    let logged: string | undefined;
    for (const watched of this.#watched) {
      const subscription = watched.informer.errors$.subscribe(() => {
        if (isUsable(watched)) return;
        const { waitingFor } = this;
        if (waitingFor && waitingFor !== logged) this.#log('warn', `Waiting for ${waitingFor}`);
        logged = waitingFor;
      });
      this.#subscriptions.add(subscription);
    }
  }

  #log(level: keyof Logger, message: string, fields?: object): void {
    this.#dependencies.logger[level](message, {
      controller: this.#dependencies.active.plugin.name,
      ...fields,
    });
  }
}

function hasUnfinishedOwner({ metadata }: Workload, { peers, informers }: ControllerDependencies): boolean {
  const reference = metadata.ownerReferences?.find(({ controller }) => controller);
  const plugin = peers.find(({ resource }) => resource.kind === reference?.kind);
  if (!reference || !plugin) return false;
  const owner = informers.for(plugin.resource, {}).get(metadata.namespace, reference.name);
  return owner?.metadata.uid === reference.uid && !isFinished(plugin, owner);
}

function resultOf({ problems, retry, lostRace, afterMs }: PassOutcome): PassResult {
  if (problems.some(({ type }) => type === 'fault')) return 'panic';
  if (problems.length > 0) return retry ? 'error' : 'terminal';
  if (retry || lostRace) return 'requeue';
  return afterMs === undefined ? 'success' : 'requeue_after';
}
