import { createHash } from 'node:crypto';
import { dns1123LabelFault, dns1123SubdomainFault } from '@coxswain/sdk';
import type { Address } from '../server/address.ts';
import type { OperatorOptions, TlsOptions } from './options.ts';
import { planHealth, planMetrics, planTls, planWebhookEndpoint } from './endpoint-config.ts';
import type { HealthPlan, MetricsPlan } from './endpoint-config.ts';
import { planPlugins } from './plugin-config.ts';
import type { PlannedPlugin } from './plugin-config.ts';
import { StartupError } from '../base/errors.ts';

const DEFAULT_NAME = 'coxswain';

export interface ElectionPlan {
  readonly name: string;
  readonly namespace: string;
  readonly leaseDurationMs: number;
  readonly renewDeadlineMs: number;
  readonly retryPeriodMs: number;
}

export interface WebhookPlan {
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

/** An operator's options, checked and with every default filled in. */
export interface Plan {
  readonly plugins: readonly PlannedPlugin[];
  readonly namespace: string;
  /** Absent for all. */
  readonly namespaces?: readonly string[];
  /** Namespaces that the administrator named, in which another operator's Lease is believed. */
  readonly trustedNamespaces: readonly string[];
  /** Starts the names of the webhook configurations. */
  readonly shard: string;
  readonly election?: ElectionPlan;
  readonly webhook: WebhookPlan;
  /** Whether anything is served with the webhook certificate. */
  readonly needsCertificate: boolean;
  readonly health?: HealthPlan;
  readonly metrics?: MetricsPlan;
  readonly tls: TlsOptions;
  readonly graceMs: number;
  readonly drainMs: number;
}

function shortDigest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 8);
}

function named(field: string, name: string, faultOf: (name: string) => string | undefined): string {
  const fault = faultOf(name);
  if (fault) throw new StartupError(`${field}: ${JSON.stringify(name)} is not a valid name: ${fault}`);
  return name;
}

function milliseconds(field: string, seconds: number): number {
  if (!(seconds >= 0 && seconds <= 86_400)) throw new StartupError(`${field}: must be from 0 to 86400`);
  return seconds * 1000;
}

function planElection(
  options: OperatorOptions,
  defaults: { name: string; namespace: string },
): ElectionPlan | undefined {
  const { leaderElection = true } = options;
  const given = typeof leaderElection === 'boolean' ? { enabled: leaderElection } : leaderElection;
  if (given.enabled === false) return undefined;
  const { leaseDurationSeconds = 15, renewDeadlineSeconds = 10, retryPeriodSeconds = 2 } = given;
  if (!(
    leaseDurationSeconds > renewDeadlineSeconds &&
    renewDeadlineSeconds > retryPeriodSeconds &&
    retryPeriodSeconds > 0
  )) {
    throw new StartupError(
      `leaderElection: the lease duration (${leaseDurationSeconds} s), renew deadline (${renewDeadlineSeconds} s) ` +
        `and retry period (${retryPeriodSeconds} s) must each be longer than the next, and above 0`,
    );
  }
  return {
    name: named('leaderElection.leaseName', given.leaseName ?? defaults.name, dns1123SubdomainFault),
    namespace: named(
      'leaderElection.leaseNamespace',
      given.leaseNamespace ?? defaults.namespace,
      dns1123LabelFault,
    ),
    leaseDurationMs: milliseconds('leaderElection.leaseDurationSeconds', leaseDurationSeconds),
    renewDeadlineMs: renewDeadlineSeconds * 1000,
    retryPeriodMs: retryPeriodSeconds * 1000,
  };
}

function planWebhook({ webhook = {}, operatorNamespace }: OperatorOptions, name: string): WebhookPlan {
  return {
    ...planWebhookEndpoint(webhook),
    serviceName: named('webhook.serviceName', webhook.serviceName ?? name, dns1123LabelFault),
    secretName: named(
      'webhook.secretName',
      webhook.secretName ?? `${name}-webhook-cert`,
      dns1123SubdomainFault,
    ),
    certDir: webhook.certDir,
    manage: webhook.manage ?? 'all',
    isAddressable: (webhook.url ?? operatorNamespace) !== undefined,
  };
}

/** Pure. Throws a `StartupError` that names the option at fault. */
export function planOf(options: OperatorOptions): Plan {
  const plugins = planPlugins(options);
  const name = named('name', options.name ?? DEFAULT_NAME, dns1123LabelFault);
  const namespace = named('operatorNamespace', options.operatorNamespace ?? 'kube-system', dns1123LabelFault);
  const scope = [...new Set(options.namespaces)]
    .map((each) => named('namespaces', each, dns1123LabelFault))
    .sort();
  const controlled = plugins.filter(({ hasController }) => hasController).map((plugin) => plugin.name);

  // Operators that were given different work and no name must not share a Lease or a webhook configuration.
  const shard = options.name ?? (scope.length > 0 ? `${name}-${shortDigest(scope.join())}` : name);
  const leaseName = options.name ?? [shard, ...controlled.sort()].join('-');

  const election = controlled.length > 0 ? planElection(options, { name: leaseName, namespace }) : undefined;
  const upstream = (options.upstreamNamespaces ?? []).map((each) =>
    named('upstreamNamespaces', each, dns1123LabelFault),
  );

  const webhook = planWebhook(options, name);
  const health = planHealth(options.health);
  const metrics = planMetrics(options.metrics, health);
  const isCalled = plugins.some(({ webhooks, active }) => webhooks.length + active.services.length > 0);
  const { graceSeconds = 15, drainSeconds = isCalled && !webhook.url ? 5 : 0 } = options.shutdown ?? {};
  return {
    plugins,
    namespace,
    namespaces: scope.length > 0 ? scope : undefined,
    shard,
    election,
    // Whoever can write beside this operator's own Secret or Lease can stop it anyway.
    trustedNamespaces: [...upstream, namespace, ...(election ? [election.namespace] : [])],
    webhook,
    needsCertificate: isCalled || (metrics?.secure === true && !metrics.certDir),
    health,
    metrics,
    tls: planTls(options.tls),
    graceMs: milliseconds('shutdown.graceSeconds', graceSeconds),
    drainMs: milliseconds('shutdown.drainSeconds', drainSeconds),
  };
}
