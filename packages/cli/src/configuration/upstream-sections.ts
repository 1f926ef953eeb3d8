import { getPath } from '@coxswain/sdk';
import type { Static } from '@sinclair/typebox';
import { address, amount, boolean, duration, oneOf, section, text, texts } from './format.ts';
import type { Configuration } from './layer.ts';

/** Where controller-runtime looks for certificates that something else issues. */
const DEFAULT_CERT_DIR = '/tmp/k8s-webhook-server/serving-certs';
const SECONDS_IN: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600 };

export const health = section({
  healthProbeBindAddress: address,
  livenessEndpointName: text,
  readinessEndpointName: text,
});

export const leaderElection = section({
  leaderElect: boolean,
  resourceName: text,
  resourceNamespace: text,
  resourceLock: oneOf('leases', ''),
  leaseDuration: duration,
  renewDeadline: duration,
  retryPeriod: duration,
});

export const certManagement = section({ enable: boolean, webhookServiceName: text, webhookSecretName: text });
export const rateLimit = { qps: amount, burst: amount };
export const tls = { minVersion: oneOf('VersionTLS12', 'VersionTLS13', ''), cipherSuites: texts };

// Go reads an empty string, and a duration of zero, as a field that was left out.

function secondsOf(goDuration = ''): number | undefined {
  const parts = [...goDuration.matchAll(/([\d.]+)([a-z]+)/g)];
  return (
    parts.reduce((sum, [, size, unit = '']) => sum + Number(size) * (SECONDS_IN[unit] ?? 0), 0) || undefined
  );
}

function pathOf(name: string | undefined): string | undefined {
  return name ? name.replace(/^\/?/, '/') : undefined;
}

export function addressOf(given: Static<typeof address> | undefined): string | undefined {
  return given?.toString() || undefined;
}

export function translateHealth(given: Static<typeof health> = {}): Configuration['health'] {
  return {
    address: addressOf(given.healthProbeBindAddress),
    livenessPath: pathOf(given.livenessEndpointName),
    readinessPath: pathOf(given.readinessEndpointName),
  };
}

export function translateElection(
  given: Static<typeof leaderElection> = {},
): Configuration['leaderElection'] {
  return {
    enabled: given.leaderElect,
    leaseName: given.resourceName || undefined,
    leaseNamespace: given.resourceNamespace || undefined,
    leaseDurationSeconds: secondsOf(given.leaseDuration),
    renewDeadlineSeconds: secondsOf(given.renewDeadline),
    retryPeriodSeconds: secondsOf(given.retryPeriod),
  };
}

export function translateWebhook(
  { host, port, certDir }: { host?: string; port?: number; certDir?: string } = {},
  certificates: Static<typeof certManagement> = {},
): Configuration['webhook'] {
  const bracketed = host?.includes(':') ? `[${host}]` : (host ?? '');
  return {
    address: host || port ? `${bracketed}:${port ?? 9443}` : undefined,
    serviceName: certificates.webhookServiceName || undefined,
    secretName: certificates.webhookSecretName || undefined,
    certDir: certificates.enable === false ? certDir || DEFAULT_CERT_DIR : undefined,
  };
}

/** `TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256` is `ECDHE-RSA-AES128-GCM-SHA256` to OpenSSL. */
function opensslNameOf(suite: string): string {
  if (!suite.includes('_WITH_')) return suite;
  return suite
    .replace(/^TLS_(RSA_)?|WITH_|CBC_/g, '')
    .replace('AES_', 'AES')
    .replace('POLY1305_SHA256', 'POLY1305')
    .replaceAll('_', '-');
}

export function translateTls(
  given: { minVersion?: string; cipherSuites?: string[] } = {},
): Configuration['tls'] {
  return {
    minVersion: given.minVersion ? (given.minVersion === 'VersionTLS13' ? 'TLSv1.3' : 'TLSv1.2') : undefined,
    cipherSuites: given.cipherSuites?.map(opensslNameOf),
  };
}

/** Those of the dotted `fields` that the document sets. */
export function givenAmong(document: object, fields: readonly string[]): string[] {
  return fields.filter((field) => getPath(document, field.split('.')) !== undefined);
}
