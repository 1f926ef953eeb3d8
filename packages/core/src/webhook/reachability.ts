import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeClient } from '@coxswain/kube';
import { leases } from '../base/operator-objects.ts';
import type { Logger } from '../base/logger.ts';
import { messageOf } from '../base/errors.ts';
import type { AdmissionRoute } from './admission-handler.ts';
import { configurationKinds, configurationOf, PHASES, registeredWebhook } from './configurations.ts';
import type { Phase } from './webhooks.ts';
import { withBundle } from './registration.ts';

const PROBE_LABEL = 'coxswain.dev/probe';
const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 2000;
const CLEAN_UP_MS = 2000;

const pathOf = (phase: Phase): string => `/probe-${phase}`;

/**
 * Proves that the API server can call this process at its URL, by a pair of webhooks that match only one
 * Lease, which is created in a dry run. The API server learns of configurations in the order in which they
 * were written, so once it calls these it also knows the real ones.
 */
export class Reachability {
  readonly #client: KubeClient;
  readonly #namespace: string;
  readonly #logger: Logger;
  readonly #name = `coxswain-probe-${crypto.randomUUID()}`;
  readonly #heard = new Set<Phase>();
  #waitingFor: string | undefined = 'the API server has not called the webhooks yet';

  constructor(client: KubeClient, namespace: string, logger: Logger) {
    this.#client = client;
    this.#namespace = namespace;
    this.#logger = logger;
  }

  get waitingFor(): string | undefined {
    return this.#waitingFor;
  }

  get routes(): [path: string, AdmissionRoute][] {
    return PHASES.map((phase) => [
      pathOf(phase),
      ({ object }) => {
        if (object?.metadata?.name === this.#name) this.#heard.add(phase);
        return {};
      },
    ]);
  }

  /** Tries until it succeeds or the signal aborts. */
  async prove(url: URL, caBundle: string | undefined, signal: AbortSignal): Promise<void> {
    const probe = {
      metadata: { namespace: this.#namespace, name: this.#name, labels: { [PROBE_LABEL]: this.#name } },
    };
    try {
      for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
        try {
          await Promise.all(PHASES.map((phase) => this.#register(phase, url, caBundle, signal)));
          await this.#client.create(leases, probe, { dryRun: true, unfenced: true, signal });
          if (this.#heard.size === PHASES.length) break;
        } catch (error) {
          signal.throwIfAborted();
          this.#report(`the API server cannot call ${url.origin}: ${messageOf(error)}`);
        }
        await sleep(pause, undefined, { signal });
      }
    } finally {
      await Promise.all(PHASES.map((phase) => this.#unregister(phase)));
    }
    this.#waitingFor = undefined;
  }

  #report(why: string): void {
    if (why !== this.#waitingFor) this.#logger.warn('The webhooks are not reachable yet', { error: why });
    this.#waitingFor = why;
  }

  async #register(phase: Phase, url: URL, caBundle: string | undefined, signal: AbortSignal): Promise<void> {
    const kind = configurationKinds[phase];
    if (await this.#client.get(kind, { name: this.#name }, { signal })) return;
    const objectSelector = {
      matchExpressions: [{ key: PROBE_LABEL, operator: 'In' as const, values: [this.#name] }],
    };
    const webhook = registeredWebhook(
      { phase, kind: leases, name: 'probe.coxswain.dev', operations: ['CREATE'], objectSelector },
      { url: url.origin + pathOf(phase) },
    );
    // Not aborted, or the clean-up could overtake it.
    await this.#client.create(kind, configurationOf(phase, this.#name, [withBundle(webhook, caBundle)]), {
      unfenced: true,
      timeoutMs: CLEAN_UP_MS,
    });
  }

  /** One that stays behind matches nothing, and goes with the next start at this URL. */
  async #unregister(phase: Phase): Promise<void> {
    const kind = configurationKinds[phase];
    const options = { signal: AbortSignal.timeout(CLEAN_UP_MS), unfenced: true };
    try {
      const stored = await this.#client.get(kind, { name: this.#name }, options);
      if (stored) await this.#client.delete(kind, stored.metadata, { ...options, propagation: 'Background' });
    } catch (error) {
      this.#logger.warn(`Cannot delete the ${kind.kind} ${this.#name}`, { error });
    }
  }
}
