import { Option, type Command } from 'commander';
import {
  addConnectionFlags,
  addSettingsFlags,
  upstreamNamespacesOption,
  type OperatorFlags,
} from '../configuration/flags.ts';
import { parseList } from '../flag-values.ts';

interface TakeoverFlags extends OperatorFlags {
  check?: boolean;
  namespace?: string[];
  allNamespaces?: boolean;
}

/** Not 1, which means that the check itself failed. */
const NOT_SAFE = 2;

const HELP = `
Give it the configuration that the operator will run with.
It exits with 0 if the takeover restarts no pod, with 2 if it might, and with 1 on an error.

Example:
  coxswain takeover --check --context production --plugins mpijob --gang-scheduling volcano`;

async function takeover({ check, namespace, allNamespaces, ...flags }: TakeoverFlags): Promise<void> {
  if (!check)
    throw new Error('takeover needs --check: it changes nothing itself, and prints the steps to take');
  const { checkTakeover } = await import('@coxswain/core/internal');
  const { loadOptions } = await import('../configuration/load.ts');
  const { builtInPlugins } = await import('../plugins.ts');
  const { configCopyOf } = await import('../takeover/config-copy.ts');
  const { describeReport, isSafe } = await import('../takeover/describe.ts');
  const { describeSteps, stepsFor } = await import('../takeover/steps.ts');
  const { describeMpiJobClash } = await import('../takeover/training-operator.ts');
  const { withoutAbsent } = await import('../takeover/unasked.ts');

  const { options, builtIns, unasked, pluginWarnings } = await loadOptions(
    { ...flags, namespaces: namespace },
    builtInPlugins,
    {},
    { isUnaskedKnown: true },
  );
  for (const warning of pluginWarnings) process.stderr.write(`warning: ${warning}\n`);
  const namespaces = allNamespaces ? undefined : options.namespaces;
  const checked = await checkTakeover({ ...options, namespaces });
  const { report, options: taken } = withoutAbsent(checked, options, unasked);
  const names = taken.plugins.map(({ name }) => name);
  const lines = [...describeReport(report, namespaces), ...describeMpiJobClash(report, names)];
  if (isSafe(report)) {
    const outside = taken.plugins.every((plugin) => builtIns.includes(plugin)) ? undefined : flags;
    const isStock = !outside && names.join() === builtInPlugins.map(({ name }) => name).join();
    const plugins = isStock ? undefined : names;
    const configCopy = outside && configCopyOf(outside.config);
    const steps = stepsFor(report, { ...taken, plugins, outside, configCopy });
    lines.push('', ...describeSteps(steps));
  } else {
    process.exitCode = NOT_SAFE;
  }
  process.stdout.write(`${lines.join('\n')}\n`);
}

export function addTakeoverCommand(program: Command): void {
  const command = program
    .command('takeover')
    .description('say what replacing the upstream operators would do to a cluster, and how to go about it')
    .option('--check', 'read the cluster and report; nothing is written')
    .option('-n, --namespace <names>', 'only check the workloads in these', parseList)
    .addOption(new Option('-A, --all-namespaces', 'check them everywhere (default)').conflicts('namespace'))
    .option(
      '--plugins <names>',
      'only take over these kinds (default: all, the Kubeflow v1 kinds if their CRDs are installed)',
      parseList,
    )
    .addOption(upstreamNamespacesOption());
  addConnectionFlags(command);
  addSettingsFlags(command);
  command.addHelpText('after', HELP).action(takeover);
}
