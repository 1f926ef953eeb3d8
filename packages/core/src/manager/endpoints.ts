import type { KubeClient } from '@coxswain/kube';
import type { WebhookServer } from '../webhook/webhook-server.ts';
import { CertificateKeeper } from '../certificates/certificate-keeper.ts';
import { DirectorySource } from '../certificates/directory-source.ts';
import type { Logger } from '../base/logger.ts';
import { healthHandler } from '../server/health.ts';
import type { ReadinessCheck } from '../server/health.ts';
import { Listener } from '../server/listener.ts';
import type { ListenerOptions } from '../server/listener.ts';
import { metricsHandler } from '../server/metrics-handler.ts';
import { serviceHandler, serviceToolsOf } from '../server/plugin-service.ts';
import type { Instruments } from '../metrics/instruments.ts';
import type { OperatorConfig } from './config.ts';

export interface EndpointsDependencies {
  config: OperatorConfig;
  client: KubeClient;
  webhooks: WebhookServer;
  instruments: Instruments;
  checks: () => readonly ReadinessCheck[];
  logger: Logger;
}

/** Every port that the operator listens on, by name: `health`, `metrics`, `webhooks` and each service's. */
export class Endpoints {
  readonly #listeners = new Map<string, Listener>();
  readonly #metricsKeeper: CertificateKeeper | undefined;

  constructor({ config, client, webhooks, instruments, checks, logger }: EndpointsDependencies) {
    const { health, metrics } = config;
    const add = (options: Omit<ListenerOptions, 'logger' | 'tls'>, keeper?: CertificateKeeper): void => {
      const tls = keeper && { ...config.tls, certificate$: keeper.certificate$ };
      this.#listeners.set(options.purpose, new Listener({ ...options, tls, logger }));
    };

    const scrape = metrics && metricsHandler(instruments.registry, metrics.authenticate ? client : undefined);
    if (health) {
      const handler = healthHandler({ ...health, checks, otherwise: metrics?.address ? undefined : scrape });
      add({ purpose: 'health', address: health.address, handler });
    }
    if (scrape && metrics.address) {
      if (metrics.secure && metrics.certDir) {
        this.#metricsKeeper = new CertificateKeeper({ source: new DirectorySource(metrics.certDir), logger });
      }
      const keeper = metrics.secure ? (this.#metricsKeeper ?? webhooks.keeper) : undefined;
      add({ purpose: 'metrics', address: metrics.address, handler: scrape }, keeper);
    }
    if (webhooks.listener) this.#listeners.set('webhooks', webhooks.listener);
    for (const { active } of config.plugins) {
      for (const service of active.services) {
        const handler = serviceHandler(service, serviceToolsOf(active, client, config.namespaces), logger);
        const address = { host: config.webhook.address.host, port: service.port };
        add({ purpose: service.name, address, handler }, webhooks.keeper);
      }
    }
  }

  get ports(): Record<string, number | undefined> {
    return Object.fromEntries(this.#listeners.entries().map(([name, { port }]) => [name, port]));
  }

  async listen(signal: AbortSignal): Promise<void> {
    for (const listener of this.#listeners.values()) await listener.listen();
    await this.#metricsKeeper?.start(signal);
  }

  drain(): void {
    for (const listener of this.#listeners.values()) listener.drain();
  }

  async close(): Promise<void> {
    await Promise.all([this.#metricsKeeper?.stop(), ...this.#listeners.values().map((each) => each.close())]);
  }
}
