import type { Command } from 'commander';
import { parseList } from '../flag-values.ts';

interface ManifestsFlags {
  crds?: boolean;
  runtimes?: boolean;
  plugins?: string[];
}

async function printManifests(flags: ManifestsFlags): Promise<void> {
  if (!flags.crds && !flags.runtimes) throw new Error('say what to print: --crds, --runtimes or both');
  const { crdsOf } = await import('@coxswain/core');
  const { choosePlugins } = await import('../plugins.ts');
  const { toYamlDocuments } = await import('../yaml-documents.ts');
  const plugins = choosePlugins(flags.plugins);
  const crds = flags.crds ? await crdsOf(plugins) : [];
  const runtimes = flags.runtimes ? plugins.flatMap((plugin) => plugin.stock?.() ?? []) : [];
  process.stdout.write(toYamlDocuments([...crds, ...runtimes]));
}

export function addManifestsCommand(program: Command): void {
  program
    .command('manifests')
    .description('print objects to install, as YAML')
    .option('--crds', 'the custom resource definitions')
    .option('--runtimes', 'the stock training runtimes')
    .option('--plugins <names>', 'only those of these plugins (default: all)', parseList)
    .addHelpText('after', '\nExample:\n  coxswain manifests --crds | kubectl apply --server-side -f -')
    .action(printManifests);
}
