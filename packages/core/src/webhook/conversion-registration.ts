import type { KubeClient } from '@coxswain/kube';
import { equalJson, qualifiedPluralOf } from '@coxswain/sdk';
import type { Resource } from '@coxswain/sdk';
import type { Logger } from '../base/logger.ts';
import { bundleWith } from '../certificates/pem.ts';
import { customResourceDefinitions } from '../plugin/crd.ts';
import { BundleSync } from './bundle-sync.ts';
import type { ClientConfig } from './configurations.ts';
import { conversionStanzaOf, type WebhookService } from './conversions.ts';
import { calleeOf, type RegistrationOptions } from './registration.ts';

export interface ConversionRegistrationOptions extends Omit<RegistrationOptions, 'configurations'> {
  kinds: readonly Resource[];
  /** Called once the webhook port is known. */
  callee: () => WebhookService | URL;
  logger: Logger;
}

/** Keeps `spec.conversion` in the CRDs of the kinds that this operator converts, and writes nothing else there. */
export class ConversionRegistration extends BundleSync {
  readonly #client: KubeClient;
  readonly #options: ConversionRegistrationOptions;
  readonly #warnings = new Map<string, string>();

  constructor(client: KubeClient, options: ConversionRegistrationOptions) {
    super();
    this.#client = client;
    this.#options = options;
  }

  protected async syncAll(
    claimed: Set<string>,
    caBundle: string | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    for (const kind of this.#options.kinds) await this.#syncOne(kind, claimed, caBundle, signal);
  }

  async #syncOne(
    kind: Resource,
    claimed: Set<string>,
    ourBundle: string | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    const { manage, replacesBundle, callee } = this.#options;
    const name = qualifiedPluralOf(kind);
    const crd = await this.#client.get(customResourceDefinitions, { name }, { signal });
    // A CRD that is absent, or still has one version, must not keep the other plugins from starting.
    if (!crd || crd.spec.versions.length < 2) return;

    const wanted = conversionStanzaOf(kind, callee());
    const ours = wanted.webhook?.clientConfig as ClientConfig;
    const stored = crd.spec.conversion?.webhook?.clientConfig as ClientConfig | undefined;
    const { caBundle: storedBundle = '', ...target } = stored ?? {};
    const { uid, resourceVersion } = crd.metadata;
    const isWhole = manage === 'all' && (!claimed.has(uid) || !stored);
    if (!isWhole && calleeOf(target) !== calleeOf(ours)) return this.#warn(name, stored, ours);
    this.#warnings.delete(name);

    const present = Buffer.from(storedBundle, 'base64').toString();
    const bundle = (replacesBundle ? ourBundle : bundleWith(present, ourBundle)) ?? '';
    if (bundle !== present || (isWhole && !equalJson(target, ours))) {
      const caBundle = Buffer.from(bundle).toString('base64') || null;
      const conversion = isWhole
        ? {
            ...wanted,
            webhook: { ...wanted.webhook, clientConfig: { url: null, service: null, ...ours, caBundle } },
          }
        : { webhook: { clientConfig: { caBundle } } };
      const body = { metadata: { resourceVersion }, spec: { conversion } };
      await this.#client.patch(
        customResourceDefinitions,
        { name },
        { type: 'merge', body },
        { signal, unfenced: true },
      );
    }
    claimed.add(uid);
  }

  /** Not a failure, since another operator of the kind may be the one that converts it. */
  #warn(name: string, stored: ClientConfig | undefined, ours: ClientConfig): void {
    const warning = stored
      ? `The CRD ${name} sends its conversions to ${calleeOf(stored)}, and not to ${calleeOf(ours)}`
      : `The CRD ${name} has no conversion webhook, so its versions are not converted`;
    if (this.#warnings.get(name) !== warning)
      this.#options.logger.warn(
        `${warning}. To convert them here, apply the CRD that coxswain manifests --crds prints for this operator`,
      );
    this.#warnings.set(name, warning);
  }
}
