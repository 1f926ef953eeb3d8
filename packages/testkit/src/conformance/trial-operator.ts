import { Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { startOperator, type Operator } from '@coxswain/core';
import { ConnectionError } from '@coxswain/kube';
import type { KubeObject, Plugin } from '@coxswain/sdk';
import type { Fault, FaultProxy } from '../proxy/index.ts';
import { layCable, type Cable } from './cable.ts';
import { OutsideCalls } from './outside-calls.ts';
import { withoutServices, type Rig } from './rig.ts';
import type { Subject } from './subject.ts';

const LOG_LINES_KEPT = 10;
/** An operator ends if its first request goes unanswered, as on a starved machine. A kubelet would start it again. */
const MAX_STARTS = 3;

function generationOf({ metadata }: KubeObject): string {
  return `${metadata.uid}/${metadata.generation}`;
}

/** The operator of one namespace, behind a fault proxy. Each start builds a new one, with nothing of the last. */
export class TrialOperator {
  /** The last warnings and errors that it logged. */
  readonly log: string[] = [];
  readonly calls = new OutsideCalls();
  readonly #rig: Rig;
  readonly #subject: Subject;
  readonly #namespace: string;
  readonly #proxy: FaultProxy;
  #running: { operator: Operator; cable: Cable } | undefined;
  /** Crashed operators, until they have stopped. */
  readonly #dying: Promise<void>[] = [];
  #lookedAt = new Set<string>();
  /** Starts and stops take turns, since a crash asks for both at any moment. */
  #transitions: Promise<unknown> = Promise.resolve();

  constructor(parts: { rig: Rig; subject: Subject; namespace: string; proxy: FaultProxy }) {
    this.#rig = parts.rig;
    this.#subject = parts.subject;
    this.#namespace = parts.namespace;
    this.#proxy = parts.proxy;
  }

  /** Whether the operator that started last has begun to reconcile this generation of a workload. */
  hasLookedAt(workload: KubeObject): boolean {
    return this.#lookedAt.has(generationOf(workload));
  }

  /** Does nothing if it runs. `changes` replace parts of the plugin under test until the next start. */
  start(changes: Partial<Plugin> = {}): Promise<void> {
    return this.#inTurn(async () => {
      for (let starts = 1; ; starts++) {
        if (!this.#running) {
          const cable = await layCable(this.#proxy.url);
          this.#running = { operator: this.#launch(changes, cable), cable };
        }
        try {
          return await this.#running.operator.ready;
        } catch (error) {
          if (!(error instanceof ConnectionError) || starts === MAX_STARTS) throw error;
          this.#running.cable.remove();
          this.#running = undefined;
        }
      }
    });
  }

  /** Lets running reconciles end and sends their Events. */
  stop(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#running?.operator.stop();
      this.#running?.cable.remove();
      this.#running = undefined;
    });
  }

  async restart(changes?: Partial<Plugin>): Promise<void> {
    await this.stop();
    await this.start(changes);
  }

  /** Cut off from the API server first, it can finish nothing on its way down. */
  async crash(): Promise<void> {
    const reconnect = this.#proxy.disconnect();
    await this.#kill().finally(reconnect);
    await this.start();
  }

  /** Ends the trial's use of it. */
  async dispose(): Promise<void> {
    await this.stop();
    await Promise.all(this.#dying);
  }

  /** The fault that crashes this operator and starts another. */
  get crashing(): Fault {
    return {
      type: 'kill',
      kill: () => {
        const stopped = this.#kill();
        // The proxy lets the next one in only after it has heard of the stop.
        void this.#inTurn(nextTurn);
        // A failure to start shows again in the next call of `start`.
        this.start().catch(() => undefined);
        return stopped;
      },
    };
  }

  #kill(): Promise<void> {
    return this.#inTurn(() => {
      if (!this.#running) return;
      const { operator, cable } = this.#running;
      cable.cut();
      this.#dying.push(operator.stop().then(() => cable.remove()));
      this.#running = undefined;
    });
  }

  #inTurn(transition: () => Promise<void> | void): Promise<void> {
    const done = this.#transitions.then(transition);
    this.#transitions = done.catch(() => undefined);
    return done;
  }

  #launch(changes: Partial<Plugin>, cable: Cable): Operator {
    const { plugin: tested, plugins, settings, featureGates } = this.#subject;
    const lookedAt = (this.#lookedAt = new Set());
    const watched = (plugin: Plugin): Plugin => ({
      ...withoutServices(plugin),
      isManagedElsewhere(workload) {
        lookedAt.add(generationOf(workload));
        return plugin.isManagedElsewhere?.(workload) ?? false;
      },
    });
    const operator = startOperator({
      plugins: plugins.map((plugin) =>
        watched(plugin === tested ? { ...plugin, ...this.calls.watch(plugin), ...changes } : plugin),
      ),
      settings,
      featureGates,
      kubeconfig: this.#rig.cluster.kubeconfig,
      server: cable.url,
      namespaces: [this.#namespace],
      perPlugin: Object.fromEntries(plugins.map(({ name }) => [name, { webhooks: false }])),
      leaderElection: false,
      log: { level: 'warn', format: 'text', stream: this.#logStream(cable) },
    });
    operator.done.catch((error: unknown) => this.log.push(`The operator ended: ${String(error)}`));
    return operator;
  }

  /** What a crashed operator says of its lost connection would crowd out all else. */
  #logStream(cable: Cable): Writable {
    return new Writable({
      write: (line: Buffer, _encoding, done) => {
        const isCurrent = this.#running?.cable === cable;
        if (isCurrent && this.log.push(line.toString().trimEnd()) > LOG_LINES_KEPT) this.log.shift();
        done();
      },
    });
  }
}
