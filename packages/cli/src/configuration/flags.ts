import type { LogOptions } from '@coxswain/core';
import { Option } from 'commander';
import type { Command } from 'commander';
import { collect, parseBoolean, parseGates, parseList } from '../flag-values.ts';
import { OPTIONAL_NAMES } from '../optional-names.ts';
import type { Layer } from './layer.ts';

export interface OperatorFlags {
  config?: string[];
  kubeconfig?: string;
  context?: string;
  name?: string;
  operatorNamespace?: string;
  namespaces?: string[];
  upstreamNamespaces?: string[];
  plugin?: string[];
  plugins?: string[];
  disableControllers?: string[];
  disableWebhooks?: string[];
  featureGates?: Record<string, boolean>;
  leaderElect?: boolean;
  webhookUrl?: string;
  webhookAddr?: string;
  healthAddr?: string;
  metricsAddr?: string;
  gangScheduling?: string;
  clusterDomain?: string;
  logLevel?: LogOptions['level'];
  logFormat?: LogOptions['format'];
}

const PLUGINS_HELP = `run these plugins (default: all but ${OPTIONAL_NAMES.join(', ')})`;

export function pluginOption(): Option {
  const description = 'add a plugin or an extension from a file, a folder or a package; repeatable';
  return new Option('--plugin <path-or-package>', description).argParser(collect);
}

export function upstreamNamespacesOption(): Option {
  const description = 'where upstream operators keep their Leases, besides their stock namespaces';
  return new Option('--upstream-namespaces <names>', description).argParser(parseList);
}

/** The flags of a command that reads workloads and runs no operator. */
export interface WorkloadFlags extends OperatorFlags {
  namespace?: string;
}

export function addConnectionFlags(command: Command): void {
  command
    .option('--kubeconfig <file>', 'default: $KUBECONFIG, the service account, or ~/.kube/config')
    .option('--context <name>', 'the kubeconfig context');
}

/** Those flags of `run` that change which children a workload gets. */
export function addSettingsFlags(command: Command): void {
  command
    .option('--config <file>', 'as for run', collect)
    .addOption(pluginOption())
    .option('--feature-gates <gates>', 'as for run', parseGates)
    .option('--gang-scheduling <scheduler>', 'as for run')
    .option('--cluster-domain <domain>', 'as for run');
}

/** Those flags of `run` that an install is made from, too. No flag has a default, which would hide the file's value. */
export function addInstallationFlags(command: Command): void {
  command
    .option('--config <file>', 'a configuration file; later files and flags win', collect)
    .option('--name <name>', 'names its Service, Secret, Lease and other objects (default: coxswain)')
    .option('--namespaces <names>', 'only reconcile and admit in these (default: all)', parseList)
    .addOption(upstreamNamespacesOption())
    .addOption(pluginOption())
    .option('--plugins <names>', PLUGINS_HELP, parseList)
    .option('--disable-controllers <plugins>', 'do not reconcile for these plugins', parseList)
    .option('--disable-webhooks <plugins>', 'serve no webhooks for these plugins', parseList)
    .option('--feature-gates <gates>', 'such as InPlaceRestart=true,RestartJob=true', parseGates)
    .option('--gang-scheduling <scheduler>', 'for MPIJobs: volcano, or a scheduler-plugins scheduler')
    .option('--cluster-domain <domain>', 'appended to the host names of MPI workers');
}

export function addOperatorFlags(command: Command): void {
  addConnectionFlags(command);
  addInstallationFlags(command);
  command
    .option('--operator-namespace <name>', "holds its Secret and Lease (default: the pod's, or kube-system)")
    .option('--leader-elect [boolean]', 'reconcile only while holding a Lease (default: true)', parseBoolean)
    .option('--webhook-url <url>', 'where the API server reaches this process (default: its Service)')
    .option('--webhook-addr <host:port>', "serve webhooks here (default: the URL's port, or :9443)")
    .option('--health-addr <host:port>', 'serve /healthz and /readyz here; 0 for none (default: :8081)')
    .option('--metrics-addr <host:port>', 'serve /metrics here; 0 for none (default: the health address)')
    .addOption(new Option('--log-level <level>', 'default: info').choices(['error', 'warn', 'info', 'debug']))
    .addOption(new Option('--log-format <format>', 'default: text on a terminal').choices(['json', 'text']));
}

export function layersOfFlags(flags: OperatorFlags): Layer[] {
  const { kubeconfig, context, name, operatorNamespace, namespaces, plugins, featureGates } = flags;
  const switchedOff = (part: 'controller' | 'webhooks', names: string[] = []): Layer[] =>
    names.map((plugin) => ({ configuration: { perPlugin: { [plugin]: { [part]: false } } } }));
  const configuration = {
    ...{ kubeconfig, context, name, operatorNamespace, namespaces, plugins, featureGates },
    upstreamNamespaces: flags.upstreamNamespaces,
    leaderElection: { enabled: flags.leaderElect },
    webhook: { url: flags.webhookUrl, address: flags.webhookAddr },
    health: { address: flags.healthAddr },
    metrics: { address: flags.metricsAddr },
    log: { level: flags.logLevel, format: flags.logFormat },
    settings: { mpijob: { gangScheduling: flags.gangScheduling, clusterDomain: flags.clusterDomain } },
  };
  return [
    { configuration },
    ...switchedOff('controller', flags.disableControllers),
    ...switchedOff('webhooks', flags.disableWebhooks),
  ];
}
