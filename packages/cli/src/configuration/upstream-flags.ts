import type { LogOptions } from '@coxswain/core';
import { InvalidArgumentError, Option } from 'commander';
import type { Command } from 'commander';
import { parseBoolean, parseWholeNumber } from '../flag-values.ts';
import type { Layer } from './layer.ts';
import { trainingOperatorOptions } from './training-operator-flags.ts';
import type { TrainingOperatorFlags } from './training-operator-flags.ts';

/** The flags of the MPI, JobSet, Trainer and Training operators. */
export interface UpstreamFlags extends TrainingOperatorFlags {
  master?: string;
  kubeConfig?: string;
  namespace?: string;
  lockNamespace?: string;
  threadiness?: number;
  monitoringPort?: number;
  metricsBindAddress?: string;
  healthProbeBindAddress?: string;
  zapLogLevel?: LogOptions['level'];
  zapEncoder?: 'json' | 'console';
  v?: number;
}

const IGNORED_VALUES = [
  ...['kube-api-qps', 'kube-api-burst', 'controller-queue-rate-limit', 'controller-queue-burst'],
  ...['zap-stacktrace-level', 'zap-time-encoding', 'mpi-kubectl-delivery-image'],
  ...['stderrthreshold', 'vmodule', 'log_backtrace_at', 'log_dir', 'log_file', 'log_file_max_size'],
];
const IGNORED_SWITCHES = [
  ...['zap-devel', 'logtostderr', 'alsologtostderr'],
  ...['add_dir_header', 'one_output', 'skip_headers', 'skip_log_headers'],
];

function ignoredOptions(): Option[] {
  return [
    ...IGNORED_VALUES.map((name) => new Option(`--${name} <value>`)),
    ...IGNORED_SWITCHES.map((name) => new Option(`--${name} [boolean]`).argParser(parseBoolean)),
  ];
}

/** The upstream operators run at verbosity 2 as a matter of course. */
function levelOfVerbosity(verbosity: number): LogOptions['level'] {
  return verbosity > 2 ? 'debug' : 'info';
}

function parseZapLevel(text: string): LogOptions['level'] {
  if (text === 'debug' || text === 'info' || text === 'error') return text;
  if (text === 'panic') return 'error';
  if (/^\d+$/.test(text)) return levelOfVerbosity(Number(text));
  throw new InvalidArgumentError('It must be debug, info, error, panic or a whole number.');
}

export function addUpstreamFlags(command: Command): void {
  const options = [
    new Option('--master <url>'),
    new Option('--kubeConfig <file>'),
    new Option('--namespace <name>'),
    new Option('--lock-namespace <name>'),
    new Option('--threadiness <count>').argParser(parseWholeNumber),
    new Option('--monitoring-port <port>').argParser(parseWholeNumber),
    new Option('--metrics-bind-address <host:port>'),
    new Option('--health-probe-bind-address <host:port>'),
    new Option('--zap-log-level <level>').argParser(parseZapLevel),
    new Option('--zap-encoder <format>').choices(['json', 'console']),
    new Option('--v <verbosity>').argParser(parseWholeNumber),
    ...trainingOperatorOptions(),
    ...ignoredOptions(),
  ];
  for (const option of options) command.addOption(option.hideHelp());
}

function metricsOf(flags: UpstreamFlags): Layer['configuration']['metrics'] {
  const { monitoringPort, metricsBindAddress: address, enableScheme } = flags;
  // JobSet's metrics always ask for credentials. The Training Operator has the same flag, and its metrics never do.
  if (address !== undefined) return enableScheme ? { address } : { address, authenticate: true };
  if (monitoringPort === undefined) return undefined;
  return { address: monitoringPort === 0 ? '0' : `:${monitoringPort}` };
}

export function layerOfUpstreamFlags(flags: UpstreamFlags, environment: NodeJS.ProcessEnv): Layer {
  const { namespace = environment.KUBEFLOW_NAMESPACE || undefined, zapEncoder, v } = flags;
  return {
    configuration: {
      server: flags.master || undefined,
      // The MPI Operator lets the variable beat its flag.
      kubeconfig: environment.KUBECONFIG ? undefined : flags.kubeConfig || undefined,
      namespaces: namespace === undefined ? undefined : [namespace].filter(Boolean),
      leaderElection: { leaseNamespace: flags.lockNamespace },
      perPlugin: { mpijob: { concurrency: flags.threadiness } },
      metrics: metricsOf(flags),
      health: { address: flags.healthProbeBindAddress },
      log: {
        level: flags.zapLogLevel ?? (v === undefined ? undefined : levelOfVerbosity(v)),
        format: zapEncoder === 'console' ? 'text' : zapEncoder,
      },
    },
    ignored: ignoredOptions()
      .filter((option) => Object.hasOwn(flags, option.attributeName()))
      .map((option) => `--${option.name()}`),
  };
}
