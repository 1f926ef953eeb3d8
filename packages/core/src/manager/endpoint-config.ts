import { getCiphers } from 'node:tls';
import { hostOf } from '../server/address.ts';
import { parseAddress } from '../server/address.ts';
import type { Address } from '../server/address.ts';
import type { HealthOptions, MetricsOptions, WebhookOptions } from './options.ts';
import type { TlsOptions } from '../server/listener.ts';
import { StartupError } from '../base/errors.ts';
import { describeUnknown } from '../base/unknown-name.ts';

const OFF = '0';
const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;

export interface HealthConfig {
  readonly address: Address;
  readonly livenessPath: string;
  readonly readinessPath: string;
}

export interface MetricsConfig {
  /** Absent when they are served beside the probes. */
  readonly address?: Address;
  readonly secure: boolean;
  readonly authenticate: boolean;
  readonly certDir?: string;
}

function parseWebhookUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol !== 'https:' || url.href !== `${url.origin}/`) {
    throw new StartupError('webhook.url: must be https://HOST or https://HOST:PORT, with nothing after it');
  }
  return url;
}

export function configureWebhookEndpoint(options: WebhookOptions): {
  address: Address;
  url?: URL;
  servicePort: number;
} {
  const { servicePort = 443 } = options;
  if (!Number.isInteger(servicePort) || servicePort < 1 || servicePort > 65535) {
    throw new StartupError('webhook.servicePort: must be from 1 to 65535');
  }
  const url = options.url === undefined ? undefined : parseWebhookUrl(options.url);
  if (options.address !== undefined || !url) {
    return { url, servicePort, address: parseAddress(options.address ?? ':9443', 'webhook.address') };
  }
  // Any other host may be a name or an address that is forwarded to this machine.
  const host = LOOPBACK.test(hostOf(url)) ? hostOf(url) : undefined;
  return { url, servicePort, address: { host, port: Number(url.port || 443) } };
}

export function configureHealth(options: HealthOptions = {}): HealthConfig | undefined {
  const { address = OFF, livenessPath = '/healthz', readinessPath = '/readyz' } = options;
  for (const [field, path] of Object.entries({ livenessPath, readinessPath })) {
    if (!/^\/[\w./-]*$/.test(path))
      throw new StartupError(`health.${field}: must be a path, such as /healthz`);
  }
  if (livenessPath === readinessPath)
    throw new StartupError('health.readinessPath: must differ from livenessPath');
  if (address === OFF) return undefined;
  return { address: parseAddress(address, 'health.address'), livenessPath, readinessPath };
}

export function configureMetrics(
  options: MetricsOptions = {},
  health?: HealthConfig,
): MetricsConfig | undefined {
  const { address, authenticate = false, certDir, secure = authenticate || certDir !== undefined } = options;
  if (address === OFF) return undefined;
  if (authenticate && !secure) {
    throw new StartupError('metrics.authenticate: needs metrics.secure, or tokens would travel in the clear');
  }
  if (address !== undefined) {
    return { address: parseAddress(address, 'metrics.address'), secure, authenticate, certDir };
  }
  if (secure) throw new StartupError('metrics.address: is needed for HTTPS, since probes are plain HTTP');
  return health && { secure, authenticate };
}

export function configureTls(options: TlsOptions = {}): TlsOptions {
  const { minVersion = 'TLSv1.2', cipherSuites = [] } = options;
  if (cipherSuites.length === 0) return { minVersion };
  if (minVersion === 'TLSv1.3') throw new StartupError('tls.cipherSuites: cannot be chosen for TLS 1.3');
  const known = getCiphers().map((name) => name.toUpperCase());
  const unknown = cipherSuites.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new StartupError(`tls.cipherSuites: ${describeUnknown('cipher suite', unknown, known)}`);
  }
  return { minVersion, cipherSuites };
}
