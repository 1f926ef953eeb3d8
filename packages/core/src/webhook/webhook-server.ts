import type { Informers, KubeClient } from '@coxswain/kube';
import { qualifiedPluralOf, secrets } from '@coxswain/sdk';
import { filter, merge } from 'rxjs';
import { CertificateKeeper } from '../certificates/certificate-keeper.ts';
import { DirectorySource } from '../certificates/directory-source.ts';
import { SecretSource } from '../certificates/secret-source.ts';
import type { CertificateSource } from '../certificates/source.ts';
import type { Logger } from '../base/logger.ts';
import { hostOf } from '../server/address.ts';
import type { AdmissionConfig } from './config.ts';
import { StartupError } from '../base/errors.ts';
import { Listener } from '../server/listener.ts';
import type { Instruments } from '../metrics/instruments.ts';
import { admissionMetrics } from '../metrics/runtime-metrics.ts';
import { customResourceDefinitions } from '../plugin/crd.ts';
import { admissionHandler } from './admission-handler.ts';
import type { AdmissionRoute } from './admission-handler.ts';
import { configurationKinds, configurationsOf, OPERATOR_SELECTOR } from './configurations.ts';
import { conversionHandler } from './conversion-handler.ts';
import { ConversionRegistration } from './conversion-registration.ts';
import { conversionPathOf, conversionsOf, serviceOf } from './conversions.ts';
import { Reachability } from './reachability.ts';
import { Registration } from './registration.ts';
import { withQualifiedPaths } from './routes.ts';

export interface WebhookServerDependencies {
  config: AdmissionConfig;
  client: KubeClient;
  informers: Informers;
  routes: readonly [path: string, AdmissionRoute][];
  instruments: Instruments;
  logger: Logger;
}

function sourceOf({ webhook, namespace }: AdmissionConfig, client: KubeClient): CertificateSource {
  if (webhook.certDir) return new DirectorySource(webhook.certDir);
  const hosts = [`${webhook.serviceName}.${namespace}.svc`, ...(webhook.url ? [hostOf(webhook.url)] : [])];
  return new SecretSource(client, { namespace, name: webhook.secretName, hosts });
}

/** The webhook port, its certificate, and all that makes the API server call it and trust it. */
export class WebhookServer {
  readonly keeper: CertificateKeeper;
  /** Absent when no webhook is switched on, and the certificate is needed only for other ports. */
  readonly listener: Listener | undefined;
  readonly #dependencies: WebhookServerDependencies;
  readonly #registration: Registration | undefined;
  readonly #conversions: ConversionRegistration | undefined;
  /** A Service sends nothing to a replica that is not ready, so only a URL can be tried beforehand. */
  readonly #reachability: Reachability | undefined;

  constructor(dependencies: WebhookServerDependencies) {
    this.#dependencies = dependencies;
    const { config, client, routes, instruments, logger } = dependencies;
    const { address, manage, url } = config.webhook;
    const source = sourceOf(config, client);
    this.keeper = new CertificateKeeper({ source, logger, publish: (...args) => this.#publish(...args) });
    const kinds = conversionsOf(config);
    if (routes.length + kinds.length === 0) return;

    if (manage !== 'none' && kinds.length > 0) {
      this.#conversions = new ConversionRegistration(client, {
        kinds,
        callee: () => this.url ?? serviceOf(config),
        manage,
        replacesBundle: source.isShared,
        logger,
      });
    }
    if (manage !== 'none' && routes.length > 0) {
      const configurations = (): ReturnType<typeof configurationsOf> => configurationsOf(config, this.url);
      this.#registration = new Registration(client, {
        configurations,
        manage,
        replacesBundle: source.isShared,
      });
    }
    if (manage === 'all' && url && routes.length > 0)
      this.#reachability = new Reachability(client, config.namespace, logger);
    const metrics = admissionMetrics(instruments, [
      ...routes.map(([path]) => path),
      ...kinds.map(conversionPathOf),
    ]);
    const answered = new Map([
      ...withQualifiedPaths(config.plugins, routes),
      ...(this.#reachability?.routes ?? []),
    ]);
    this.listener = new Listener({
      purpose: 'webhooks',
      address,
      handler: conversionHandler(kinds, {
        metrics,
        logger,
        otherwise: admissionHandler(answered, metrics, logger),
      }),
      tls: { ...config.tls, certificate$: this.keeper.certificate$ },
      logger,
    });
  }

  /** With the port in use in place of 0. */
  get url(): URL | undefined {
    const { url } = this.#dependencies.config.webhook;
    return url?.port === '0' ? new URL(`https://${url.hostname}:${this.listener?.port ?? 0}`) : url;
  }

  get waitingFor(): string | undefined {
    return this.keeper.waitingFor ?? this.#reachability?.waitingFor;
  }

  /** Call once the port is bound. Resolves when the API server can call the webhooks. */
  async start(signal: AbortSignal): Promise<void> {
    const { isAddressable, manage } = this.#dependencies.config.webhook;
    // Webhooks that lead nowhere would make the cluster refuse every workload.
    if (this.listener && manage === 'all' && !isAddressable) {
      throw new StartupError(
        'webhook.url (--webhook-url) is needed outside a pod, so that the API server can call the webhooks',
      );
    }
    this.#wakeOnChanges();
    await this.keeper.start(signal);
    const { url } = this;
    if (url) await this.#reachability?.prove(url, this.keeper.caBundle, signal);
  }

  /** Replicas at different URLs share one registration, and the one before may be gone. */
  reclaimUrl(): void {
    const { manage, url } = this.#dependencies.config.webhook;
    if (!this.listener || manage !== 'all' || !url) return;
    this.#registration?.reclaim();
    this.#conversions?.reclaim();
    this.keeper.wake();
  }

  async #publish(caBundle: string | undefined, signal: AbortSignal): Promise<void> {
    const { url } = this;
    const isStarting = this.keeper.waitingFor !== undefined;
    if (isStarting && url && this.#reachability) await this.#registration?.removeLeftovers(url, signal);
    await this.#registration?.sync(caBundle, signal);
    await this.#conversions?.sync(caBundle, signal);
  }

  /** The watches only say when to look. What is written always rests on a live read. */
  #wakeOnChanges(): void {
    const { config, informers } = this.#dependencies;
    const { namespace, webhook } = config;
    if (!webhook.certDir) {
      const selection = {
        namespace,
        fieldSelector: `metadata.name=${webhook.secretName}`,
        metadataOnly: true,
      };
      informers.for(secrets, selection).changes$.subscribe(() => this.keeper.wake());
    }
    for (const kind of this.#conversions ? conversionsOf(config) : []) {
      const selection = { fieldSelector: `metadata.name=${qualifiedPluralOf(kind)}`, metadataOnly: true };
      informers.for(customResourceDefinitions, selection).changes$.subscribe(() => {
        this.#conversions?.invalidate();
        this.keeper.wake();
      });
    }
    if (!this.#registration) return;
    const ours = configurationsOf(config);
    const watches = Object.values(configurationKinds)
      .filter(({ kind }) => ours.some((each) => each.kind === kind))
      .map((kind) => informers.for(kind, { labelSelector: OPERATOR_SELECTOR, metadataOnly: true }).changes$);
    merge(...watches)
      .pipe(filter(({ object }) => ours.some(({ metadata }) => metadata.name === object.metadata.name)))
      .subscribe(() => {
        this.#registration?.invalidate();
        this.keeper.wake();
      });
  }
}
