import { dns1035LabelFault } from '@coxswain/sdk';
import type { StringMap } from '@coxswain/sdk';
import { OPERATOR_LABEL } from '../../base/operator-objects.ts';
import type { OperatorOptions } from '../../manager/options.ts';
import { configOf } from '../../manager/config.ts';
import type { OperatorConfig } from '../../manager/config.ts';
import { StartupError } from '../../base/errors.ts';
import type { Address } from '../../server/address.ts';

export interface Port {
  name: string;
  port: number;
  /** Absent for a port that the Service leaves out. */
  servicePort?: number;
}

/** One operator as it will run in pods. */
export interface Installation {
  readonly name: string;
  readonly labels: StringMap;
  /** Of each object in the operator's namespace. */
  readonly metadata: { name: string; namespace: string; labels: StringMap };
  readonly options: OperatorOptions;
  readonly config: OperatorConfig;
  readonly ports: readonly Port[];
}

function refuseWhatPodsCannotUse({ webhook, metrics, health, leaderElection }: OperatorOptions): void {
  const isElected = typeof leaderElection === 'object' ? leaderElection.enabled : leaderElection;
  const noVolume = 'these pods mount no certificates; the Helm chart can, from cert-manager';
  const refusals = [
    ['webhook.url', webhook?.url !== undefined, 'the API server reaches these pods through their Service'],
    ['webhook.certDir', webhook?.certDir !== undefined, noVolume],
    ['metrics.certDir', metrics?.certDir !== undefined, noVolume],
    [
      'webhook.manage',
      (webhook?.manage ?? 'caBundle') !== 'caBundle',
      'the operator must write the caBundle alone',
    ],
    ['health.address', health?.address === '0', 'the pods need their probes'],
    ['leaderElection.enabled', isElected === false, 'several replicas run at once'],
  ] as const;
  for (const [field, isGiven, why] of refusals) {
    if (isGiven) throw new StartupError(`${field}: this value cannot be installed, since ${why}`);
  }
}

function portOf(field: string, { host, port }: Address): number {
  if (port === 0 || ![undefined, '0.0.0.0', '::'].includes(host)) {
    throw new StartupError(`${field}: a pod must listen on a fixed port of every interface, such as :8443`);
  }
  return port;
}

function portsOf({ health, metrics, webhook, plugins }: OperatorConfig): Port[] {
  const ports: Port[] = [];
  if (health) ports.push({ name: 'health', port: portOf('health.address', health.address) });
  if (metrics?.address) {
    const port = portOf('metrics.address', metrics.address);
    ports.push({ name: 'metrics', port, servicePort: port });
  }
  const { address, servicePort } = webhook;
  ports.push({ name: 'webhooks', port: portOf('webhook.address', address), servicePort });
  for (const { name, port } of plugins.flatMap(({ active }) => active.services)) {
    ports.push({ name, port, servicePort: port });
  }
  for (const each of ports) {
    const first = ports.find(({ port }) => port === each.port) ?? each;
    if (first !== each)
      throw new StartupError(`the ports ${first.name} and ${each.name} are both ${each.port}`);
  }
  return ports;
}

export function installationOf(given: OperatorOptions): Installation {
  refuseWhatPodsCannotUse(given);
  const { name = 'coxswain', operatorNamespace = 'coxswain-system' } = given;
  const options: OperatorOptions = {
    ...given,
    name,
    operatorNamespace,
    // The installer owns the webhook configurations, so that they go when the operator goes.
    webhook: { ...given.webhook, manage: 'caBundle' },
    health: { ...given.health, address: given.health?.address ?? ':8081' },
    metrics: { ...given.metrics, address: given.metrics?.address ?? ':8080' },
  };
  const config = configOf(options);
  const { serviceName } = config.webhook;
  const fault = dns1035LabelFault(serviceName);
  if (fault) {
    const field = serviceName === name ? 'name' : 'webhook.serviceName';
    throw new StartupError(`${field}: ${JSON.stringify(serviceName)} cannot name a Service: ${fault}`);
  }
  const labels = { ...OPERATOR_LABEL, 'app.kubernetes.io/instance': name };
  const metadata = { name, namespace: operatorNamespace, labels };
  return { name, labels, metadata, options, config, ports: portsOf(config) };
}
