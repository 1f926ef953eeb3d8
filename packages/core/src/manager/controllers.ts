import { Informers } from '@coxswain/kube';
import { AttemptService } from '../controller/attempt-service.ts';
import { PluginController } from '../controller/plugin-controller.ts';
import type { ControllerDependencies } from '../controller/controller-state.ts';
import type { ControllerMetrics } from '../controller/controller-metrics.ts';
import type { ReadinessCheck } from '../server/health.ts';
import { PredecessorWatch } from '../controller/predecessor-watch.ts';
import { Successor } from '../controller/successor.ts';
import { DeclaredMetrics } from '../metrics/declared-metrics.ts';
import type { Instruments } from '../metrics/instruments.ts';
import { reconcileMetrics } from '../metrics/reconcile-metrics.ts';
import { queueMetrics } from '../metrics/queue-metrics.ts';
import { WorkloadSeries } from '../metrics/workload-series.ts';
import { HISTORY_PATIENCE_MS } from '../reconcile/timings.ts';
import { awaitsConversion } from '../webhook/conversions.ts';
import type { OperatorConfig } from './config.ts';
import { messageOf } from '../base/errors.ts';
import { StartupError } from '../base/errors.ts';

type Shared = Omit<ControllerDependencies, 'active' | 'peers' | 'metrics' | 'concurrency' | 'attempts'>;

/** The controllers of every plugin that has its controller switched on. */
export class Controllers {
  readonly #dependencies = new Map<string, Omit<ControllerDependencies, 'attempts'>>();
  readonly #running = new Map<string, PluginController | Successor>();
  readonly #settled = new Set<string>();
  /** Another operator's Lease may be in any namespace, whichever ones this operator serves. */
  readonly #everywhere: Informers;
  readonly #config: OperatorConfig;
  readonly #shared: Shared;
  readonly #workloadSeries: WorkloadSeries;
  #attempts: AttemptService | undefined;

  constructor(config: OperatorConfig, shared: Shared, instruments: Instruments, isLeading: () => boolean) {
    this.#everywhere = new Informers(shared.client);
    this.#config = config;
    this.#shared = shared;
    this.#workloadSeries = new WorkloadSeries(instruments, shared.clock, isLeading);
    const [queueOf, reconcilesOf] = [queueMetrics(instruments), reconcileMetrics(instruments)];
    const controlled = config.plugins.filter(({ hasController }) => hasController);
    const peers = controlled.map(({ active }) => active.plugin);
    let beside: DeclaredMetrics | undefined;
    for (const { name, active, concurrency } of controlled) {
      const onMisuse = (error: string): void =>
        shared.logger.error('A plugin misused a metric', { controller: name, error });
      let declared: DeclaredMetrics;
      try {
        declared = new DeclaredMetrics(instruments, active.plugin.metrics ?? {}, {
          isLeading,
          onMisuse,
          beside,
        });
        beside = declared;
      } catch (error) {
        throw new StartupError(`plugin ${name} declares a metric that cannot be served: ${messageOf(error)}`);
      }
      const metrics: ControllerMetrics = {
        queue: queueOf(name),
        ...reconcilesOf(name, active.plugin.resource.kind, concurrency),
        count: (...args) => declared.count(...args),
        gauge: (...args) => declared.gauge(...args),
        forget: (uid) => declared.forget(uid),
      };
      this.#dependencies.set(name, { ...shared, active, peers, metrics, concurrency });
    }
  }

  /** A plugin that waits, say for its CRD, passes its check: it must not take the others out of service. */
  get checks(): ReadinessCheck[] {
    return [...this.#dependencies].map(([name, { active }]) => {
      if (!this.#settled.has(name)) {
        const unsynced = 'its caches have not synced';
        // Those caches fill through this operator's Service, which sends nothing to a replica that is not ready.
        return awaitsConversion(active, this.#config)
          ? { name, note: unsynced }
          : { name, failure: unsynced };
      }
      const waitingFor = this.#running.get(name)?.waitingFor;
      return { name, note: waitingFor && `waiting: ${waitingFor}` };
    });
  }

  /** Starts the watches. Resolves when each plugin has synced or knows what it waits for. */
  async watch(signal: AbortSignal): Promise<void> {
    const { recovery: settings } = this.#config;
    const plugins = Array.from(this.#dependencies.values(), ({ active }) => active);
    const attempts = (this.#attempts = new AttemptService({
      ...this.#shared,
      plugins,
      settings,
      metrics: this.#workloadSeries,
    }));
    for (const [name, dependencies] of this.#dependencies)
      this.#running.set(name, this.#controllerFor({ ...dependencies, attempts }));
    await Promise.all(
      this.#running.entries().map(async ([name, controller]) => {
        await controller.whenSettled(signal);
        this.#settled.add(name);
      }),
    );
  }

  start(): void {
    for (const controller of this.#running.values()) controller.start();
  }

  async stop(graceMs: number): Promise<void> {
    await Promise.all(this.#running.values().map((controller) => controller.stop(graceMs)));
    await this.#attempts?.stop(Math.min(graceMs, HISTORY_PATIENCE_MS));
    this.#everywhere.stop();
  }

  #controllerFor(dependencies: ControllerDependencies): PluginController | Successor {
    const { replaces } = dependencies.active.plugin;
    if (!replaces) return new PluginController(dependencies);
    return new Successor(
      dependencies,
      new PredecessorWatch(replaces, this.#everywhere, this.#config, dependencies.clock),
    );
  }
}
