import type { OperatorOptions } from '@coxswain/core';
import type { TakeoverReport } from '@coxswain/core/internal';
import { isJsonObject } from '@coxswain/sdk';
import type { OperatorFlags } from '../configuration/flags.ts';
import type { ConfigCopy } from './config-copy.ts';

type Installation = TakeoverReport['installations'][number];
type Deployment = Installation['deployments'][number];

export interface Step {
  what: string;
  commands: string[];
}

/** What the printed commands must repeat, to act on the cluster and the kinds that were checked. */
export interface Target extends Pick<
  OperatorOptions,
  | 'kubeconfig'
  | 'context'
  | 'featureGates'
  | 'settings'
  | 'notInherited'
  | 'kueue'
  | 'perPlugin'
  | 'upstreamNamespaces'
> {
  /** Absent for all. */
  plugins?: readonly string[] | undefined;
  /** The flags that load and configure outside plugins. Absent when all are built in. */
  outside?:
    | Pick<OperatorFlags, 'plugin' | 'config' | 'featureGates' | 'gangScheduling' | 'clusterDomain'>
    | undefined;
  /** Takes the place of the files in `outside.config`. */
  configCopy?: ConfigCopy | undefined;
}

const CONFIG_FILE = 'coxswain-takeover.json';
const VALUES_FILE = 'coxswain-values.yaml';

function commandLine(words: readonly (string | undefined)[]): string {
  const quoted = (word: string): string =>
    /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  return words
    .filter((word) => word !== undefined)
    .map(quoted)
    .join(' ');
}

function flag(name: string, value: string | undefined): string | undefined {
  return value === undefined ? undefined : `--${name}=${value}`;
}

function kubectl({ kubeconfig, context }: Target, ...args: string[]): string {
  return commandLine(['kubectl', flag('kubeconfig', kubeconfig), flag('context', context), ...args]);
}

function running(installations: readonly Installation[]): Deployment[] {
  return installations.flatMap(({ deployments }) => deployments.filter(({ replicas }) => replicas > 0));
}

function scaleDown(target: Target, { namespace, name }: Deployment): string {
  return kubectl(target, 'scale', `--namespace=${namespace}`, `deployment/${name}`, '--replicas=0');
}

function awaitExit(target: Target, { namespace, podLabels }: Deployment): string {
  const selector = Object.entries(podLabels)
    .map(([key, value]) => `${key}=${value}`)
    .join();
  return kubectl(
    target,
    'wait',
    `--namespace=${namespace}`,
    'pod',
    `--selector=${selector}`,
    '--for=delete',
    '--timeout=5m',
  );
}

function manifests(part: string, { plugins, outside = {}, configCopy }: Target): string {
  const { plugin = [], config = [], featureGates = {}, gangScheduling, clusterDomain } = outside;
  const gates = Object.entries(featureGates).map(([gate, isOn]) => `${gate}=${isOn}`);
  return commandLine([
    ...['coxswain', 'manifests', part],
    ...(configCopy ? [CONFIG_FILE] : config).map((file) => flag('config', file)),
    ...plugin.map((source) => flag('plugin', source)),
    flag('plugins', plugins?.join()),
    flag('feature-gates', gates.join() || undefined),
    flag('gang-scheduling', gangScheduling),
    flag('cluster-domain', clusterDomain),
  ]);
}

function copyConfig({ text, leftOut }: ConfigCopy): Step {
  return {
    what: `Copy your configuration without what the chart sets itself: ${leftOut.join(', ')}. Use the chart's own values for that.`,
    commands: [`${commandLine(['printf', '%s\\n', text])} > ${CONFIG_FILE}`],
  };
}

/** The chart knows an outside plugin only from these values. */
function writeValues(target: Target): string[] {
  return target.outside ? [`${manifests('--helm-values', target)} > ${VALUES_FILE}`] : [];
}

function replaceCrds(target: Target): string {
  return `${manifests('--crds', target)} | ${kubectl(target, 'apply', '--server-side', '--force-conflicts', '--filename=-')}`;
}

/** The chart takes over the CRDs, and the users' roles, which have upstream's names. */
function install(target: Target): string {
  const { kubeconfig, context, plugins, featureGates, settings, notInherited, upstreamNamespaces } = target;
  // The rest of `perPlugin` is about one process, and changes no child.
  const perPlugin = Object.fromEntries(
    Object.entries(target.perPlugin ?? {}).map(([name, { gangScheduler }]) => [name, { gangScheduler }]),
  );
  const config = withoutEmpty({
    ...{ plugins, featureGates, settings, notInherited, upstreamNamespaces },
    ...{ kueue: target.kueue, perPlugin },
  });
  return commandLine([
    ...['helm', flag('kubeconfig', kubeconfig), flag('kube-context', context)],
    ...[
      'upgrade',
      '--install',
      'coxswain',
      'deploy/chart',
      '--namespace=coxswain-system',
      '--create-namespace',
    ],
    ...[
      '--take-ownership',
      '--force-conflicts',
      '--wait',
      flag('values', target.outside && VALUES_FILE),
      flag('set-json', config === undefined ? undefined : `config=${JSON.stringify(config)}`),
    ],
  ]);
}

function withoutEmpty(value: unknown): unknown {
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, withoutEmpty(inner)] as const);
  const kept = entries.filter(([, inner]) => inner !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** In this order some webhook always answers, and no two operators ever write to one kind. */
export function stepsFor({ installations }: TakeoverReport, target: Target): Step[] {
  const isWaitedFor = ({ leases }: Installation): boolean => leases.some(({ isUntrusted }) => !isUntrusted);
  const elected = installations.filter(isWaitedFor);
  const unelected = running(installations.filter((each) => !isWaitedFor(each)));
  const unmanaged = installations.filter(
    ({ deployments, leases }) => deployments.length === 0 && leases.length > 0,
  );
  const optional: Step[] = [
    // These come first, so that a refusal finds the cluster as it was.
    ...(target.configCopy ? [copyConfig(target.configCopy)] : []),
    { what: "Write the chart's values for your plugins.", commands: writeValues(target) },
    {
      what: 'Stop the operators that hold no trusted Lease, since Coxswain would not wait for them.',
      commands: unelected.flatMap((each) => [scaleDown(target, each), awaitExit(target, each)]),
    },
    { what: "Replace the CRDs with Coxswain's. The workloads stay.", commands: [replaceCrds(target)] },
    {
      what: 'Install Coxswain, adding your image and other values. A plugin waits while its upstream operator runs.',
      commands: [install(target)],
    },
    {
      what: "Remove the upstream operators' webhooks, which would refuse every request once they stop.",
      commands: installations
        .flatMap(({ webhookConfigurations }) => webhookConfigurations)
        .map(({ kind, name }) => kubectl(target, 'delete', `${kind.toLowerCase()}/${name}`)),
    },
    {
      what: 'Stop the upstream operators. Each plugin starts by itself when the Lease runs out.',
      commands: running(elected).map((each) => scaleDown(target, each)),
    },
  ];
  return [
    ...optional.filter(({ commands }) => commands.length > 0),
    ...unmanaged.map(({ predecessor, leases }) => ({
      what: `Stop ${predecessor.name}, if it still runs as ${leases.map(({ holder }) => JSON.stringify(holder)).join(' or ')}. No Deployment with its image was found.`,
      commands: [],
    })),
  ];
}

export function describeSteps(steps: readonly Step[]): string[] {
  return [
    'Steps for this cluster:',
    ...steps.flatMap(({ what, commands }, index) => [
      `  ${index + 1}. ${what}`,
      ...commands.map((command) => `       ${command}`),
    ]),
    '',
    'Do not uninstall an upstream operator with helm uninstall or kubectl delete -f: that can delete its CRDs, and',
    'every workload with them. docs/migrating.md has the way back.',
  ];
}
