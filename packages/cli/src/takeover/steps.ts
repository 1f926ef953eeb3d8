import type { OperatorOptions } from '@coxswain/core';
import type { TakeoverReport } from '@coxswain/core/internal';
import { isJsonObject } from '@coxswain/sdk';
import type { OperatorFlags } from '../configuration/flags.ts';
import type { ConfigCopy } from './config-copy.ts';
import { byOperator } from './operators.ts';
import type { Installation } from './operators.ts';
import { narrowingOf } from './training-operator.ts';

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
  | 'history'
  | 'recovery'
> {
  /** Absent for the default ones. */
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

/** A Deployment that serves a kind that is taken over. */
interface Running extends Deployment {
  isWaitedFor: boolean;
  /** The patch that leaves it its other kinds. Absent if it has none, and is stopped. */
  narrowing: object | undefined;
}

function runningOf(installation: Installation): Running[] {
  const hasLease = installation.leases.some(({ isUntrusted }) => !isUntrusted);
  return installation.deployments
    .filter(({ replicas, isForOtherKinds }) => replicas > 0 && !isForOtherKinds)
    .map((deployment) => ({
      ...deployment,
      isWaitedFor: hasLease || deployment.isWatched === true,
      narrowing: narrowingOf(installation, deployment),
    }));
}

function stop(target: Target, { namespace, name, narrowing }: Running): string {
  const where = [`--namespace=${namespace}`, `deployment/${name}`];
  return narrowing
    ? kubectl(target, 'patch', ...where, `--patch=${JSON.stringify(narrowing)}`)
    : kubectl(target, 'scale', ...where, '--replicas=0');
}

function removeWebhooks(
  target: Target,
  { kind, name, share }: Installation['webhookConfigurations'][number],
): string {
  const object = `${kind.toLowerCase()}/${name}`;
  if (!share || share.webhooks.length === share.total) return kubectl(target, 'delete', object);
  const webhooks = share.webhooks.map((webhook) => ({ name: webhook, $patch: 'delete' }));
  return kubectl(target, 'patch', object, `--patch=${JSON.stringify({ webhooks })}`);
}

function awaitExit(target: Target, { namespace, name, podLabels, narrowing }: Running): string {
  if (narrowing)
    return kubectl(
      target,
      'rollout',
      'status',
      `--namespace=${namespace}`,
      `deployment/${name}`,
      '--timeout=5m',
    );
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
    ...{ kueue: target.kueue, perPlugin, history: target.history, recovery: target.recovery },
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
export function stepsFor(report: TakeoverReport, target: Target): Step[] {
  const installations = byOperator(report.installations);
  const running = installations.flatMap(runningOf);
  const awaited = running.filter(({ isWaitedFor }) => isWaitedFor);
  const unseen = running.filter(({ isWaitedFor }) => !isWaitedFor);
  const ofOtherKinds = (deployments: readonly Running[]): string =>
    deployments.some(({ narrowing }) => narrowing) ? ' One that serves other kinds too keeps those.' : '';
  const hidden = installations.filter(
    ({ predecessor, deployments, leases, webhookConfigurations }) =>
      predecessor.pods && deployments.length + leases.length === 0 && webhookConfigurations.length > 0,
  );
  const unmanaged = installations.filter(
    ({ deployments, leases }) => deployments.length === 0 && leases.length > 0,
  );
  const optional: Step[] = [
    // These come first, so that a refusal finds the cluster as it was.
    ...(target.configCopy ? [copyConfig(target.configCopy)] : []),
    { what: "Write the chart's values for your plugins.", commands: writeValues(target) },
    {
      what: `Stop the operators that hold no trusted Lease, since Coxswain would not wait for them.${ofOtherKinds(unseen)}`,
      commands: unseen.flatMap((each) => [stop(target, each), awaitExit(target, each)]),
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
        .map((configuration) => removeWebhooks(target, configuration)),
    },
    {
      what: `Stop the upstream operators.${ofOtherKinds(awaited)} Each plugin starts by itself when ${
        awaited.some(({ isWatched }) => isWatched) ? 'its operator has gone' : 'the Lease runs out'
      }.`,
      commands: awaited.map((each) => stop(target, each)),
    },
  ];
  return [
    ...hidden.map(({ plugin, predecessor }) => ({
      what: `Make sure that ${predecessor.name} no longer serves ${plugin}. Its webhooks were found, but no Deployment with its image, so Coxswain may not see it.`,
      commands: [],
    })),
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
