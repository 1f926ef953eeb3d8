import type { Resource } from '@coxswain/sdk';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import type { Address } from '../server/address.ts';
import type { TlsOptions } from '../server/listener.ts';
import type { Webhook } from './webhooks.ts';

export interface WebhookConfig {
  readonly address: Address;
  /** Absent behind a Service. */
  readonly url?: URL;
  readonly serviceName: string;
  readonly servicePort: number;
  readonly secretName: string;
  readonly certDir?: string;
  readonly manage: 'all' | 'caBundle' | 'none';
  /** False when nothing says where the API server finds this process, which is then not in a pod. */
  readonly isAddressable: boolean;
}

export interface PluginWebhooks {
  readonly name: string;
  readonly active: ActivePlugin;
  /** Empty when they are switched off. */
  readonly webhooks: readonly Webhook[];
  /** The kinds whose versions it converts. Empty when its webhooks are switched off. */
  readonly conversions: readonly Resource[];
}

/** The part of an operator's configuration that its webhooks need. */
export interface AdmissionConfig {
  readonly plugins: readonly PluginWebhooks[];
  readonly namespace: string;
  /** Absent for all. */
  readonly namespaces?: readonly string[];
  /** Starts the names of the webhook configurations. */
  readonly shard: string;
  readonly webhook: WebhookConfig;
  readonly tls: TlsOptions;
}
