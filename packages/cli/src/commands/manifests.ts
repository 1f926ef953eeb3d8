import { Option } from 'commander';
import type { Command } from 'commander';
import { addInstallationFlags } from '../configuration/flags.ts';
import { collect } from '../flag-values.ts';
import type { ManifestsFlags } from '../install/manifests.ts';

const EXAMPLES = `
With no part named, it prints a whole install: namespaces, CRDs, user access and the operator.

Examples:
  coxswain manifests --image registry.example.com/coxswain:1 | kubectl apply --server-side -f -
  coxswain manifests --runtimes | kubectl apply --server-side -f -
  coxswain manifests --operator | kubectl delete -f -
  coxswain manifests --bundle ./sweep | kubectl apply --server-side -f -
  coxswain manifests --plugin ./sweep --kueue | kubectl apply --server-side -f -
  coxswain manifests --plugin ./sweep --helm-values > sweep-values.yaml`;

async function printManifests(flags: ManifestsFlags): Promise<void> {
  const { manifestsOf } = await import('../install/manifests.ts');
  const { text, warnings } = await manifestsOf(flags);
  for (const warning of warnings) process.stderr.write(`warning: ${warning}\n`);
  process.stdout.write(text);
}

export function addManifestsCommand(program: Command): void {
  const command = program
    .command('manifests')
    .description('print objects to install, as YAML')
    .optionsGroup('Parts:')
    .option('--crds', 'the custom resource definitions')
    .option('--user-access', "the users' roles, and what every user may read")
    .option('--operator', 'the operator alone; deleting these deletes no workload')
    .option('--runtimes', 'the stock training runtimes; apply them once the operator is ready')
    .option('--kueue', "Kueue's read access to the kinds that are queuedAsPodSets, and its setting for them")
    .addOption(
      new Option(
        '--kueue-account <namespace/name>',
        'as --kueue, for another account (default: kueue-system/kueue-controller-manager)',
      ).implies({ kueue: true }),
    )
    .addOption(
      new Option(
        '--helm-values',
        'in place of objects, chart values for the plugins and configuration',
      ).conflicts(['crds', 'userAccess', 'operator', 'runtimes', 'image', 'namespace']),
    )
    .optionsGroup('The operator:')
    .option('--image <reference>', 'its image (default: coxswain:<this version>)')
    .option(
      '--bundle <path-or-package>',
      'as --plugin, and the install holds its code, so the image need not; repeatable',
      collect,
    )
    .option('-n, --namespace <name>', 'where it runs (default: coxswain-system)');
  addInstallationFlags(command);
  command.addHelpText('after', EXAMPLES).action(printManifests);
}
