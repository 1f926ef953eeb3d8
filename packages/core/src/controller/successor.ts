import type { ControllerDependencies } from './controller-state.ts';
import { PluginController } from './plugin-controller.ts';
import type { PredecessorWatch } from './predecessor-watch.ts';

/**
 * A plugin's controller that works only while the operator that it replaces does not. Its webhooks are not
 * concerned: they serve throughout, so that no workload is stored unchecked between the two operators.
 */
export class Successor {
  readonly #dependencies: ControllerDependencies;
  readonly #predecessor: PredecessorWatch;
  #controller: PluginController;
  #isLeading = false;
  #isWorking = false;
  #lastWarning: string | undefined;

  constructor(dependencies: ControllerDependencies, predecessor: PredecessorWatch) {
    this.#dependencies = { ...dependencies, waitIn: (namespace) => predecessor.waitIn(namespace) };
    this.#predecessor = predecessor;
    this.#controller = new PluginController(this.#dependencies);
    predecessor.changed$.subscribe(() => this.#follow());
    predecessor.namespaceChanged$.subscribe((namespace) => this.#followIn(namespace));
  }

  get waitingFor(): string | undefined {
    return this.#predecessor.waitingFor ?? this.#controller.waitingFor;
  }

  async whenSettled(signal: AbortSignal): Promise<void> {
    await Promise.all([this.#predecessor.whenSettled(signal), this.#controller.whenSettled(signal)]);
  }

  start(): void {
    this.#isLeading = true;
    this.#follow();
  }

  async stop(graceMs: number): Promise<void> {
    this.#isLeading = false;
    this.#predecessor.stop();
    await this.#controller.stop(graceMs);
  }

  #follow(): void {
    this.#explain();
    const mayWork = this.#isLeading && this.#predecessor.isClear;
    if (mayWork === this.#isWorking) return;
    this.#isWorking = mayWork;
    if (mayWork) {
      this.#controller.start();
    } else {
      // The other operator writes already, so reconciles get no grace. What this controller remembers of the
      // children will not be true when its turn comes again, so a new one takes its place.
      void this.#controller.stop(0);
      this.#controller = new PluginController(this.#dependencies);
    }
  }

  #followIn(namespace: string): void {
    this.#controller.resync(namespace);
    const wait = this.#predecessor.waitIn(namespace);
    if (!wait) return;
    const { logger, active } = this.#dependencies;
    const advice = `If that operator serves other namespaces too, add ${namespace} to upstreamNamespaces`;
    logger.warn(`${wait}. ${advice}`, { controller: active.plugin.name, namespace });
  }

  #explain(): void {
    const { logger, active } = this.#dependencies;
    const { waitingFor, blindness } = this.#predecessor;
    const warning = waitingFor ? `Waiting for ${waitingFor}` : blindness;
    if (warning && warning !== this.#lastWarning) logger.warn(warning, { controller: active.plugin.name });
    this.#lastWarning = warning;
  }
}
