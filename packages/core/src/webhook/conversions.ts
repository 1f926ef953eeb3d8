import { qualifiedPluralOf } from '@coxswain/sdk';
import type { ApiKind, Resource } from '@coxswain/sdk';
import type { CrdSpec } from '@coxswain/sdk/internal';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import { distinctResources } from '../plugin/crd.ts';
import { isSameKind } from '../plugin/owned-children.ts';
import type { AdmissionConfig } from './config.ts';

/** The Service through which the API server calls an operator. */
export interface WebhookService {
  namespace: string;
  name: string;
  port: number;
}

export function serviceOf({ namespace, webhook }: AdmissionConfig): WebhookService {
  return { namespace, name: webhook.serviceName, port: webhook.servicePort };
}

/** The kinds whose conversions this operator serves. */
export function conversionsOf({ plugins }: AdmissionConfig): Resource[] {
  return distinctResources(plugins.flatMap(({ conversions }) => conversions));
}

/** Whether the plugin's controller watches a kind that this operator converts. */
export function awaitsConversion({ plugin, owns }: ActivePlugin, config: AdmissionConfig): boolean {
  return conversionsOf(config).some((converted) =>
    [plugin.resource, ...owns].some((kind) => isSameKind(kind, converted)),
  );
}

/** The chart knows by this path that a CRD's conversion is the operator's own. */
export function conversionPathOf(kind: ApiKind): string {
  return `/convert/${qualifiedPluralOf(kind)}`;
}

/** A CRD's `spec.conversion`, with no `caBundle` yet. */
export function conversionStanzaOf(
  kind: ApiKind,
  callee: WebhookService | URL,
): NonNullable<CrdSpec['conversion']> {
  const path = conversionPathOf(kind);
  const clientConfig =
    callee instanceof URL ? { url: callee.origin + path } : { service: { ...callee, path } };
  return { strategy: 'Webhook', webhook: { conversionReviewVersions: ['v1'], clientConfig } };
}
