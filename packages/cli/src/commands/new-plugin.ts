import type { Command } from 'commander';
import type { NewKind } from '../scaffold/placeholders.ts';
import { shellQuoted } from '../shell-quoted.ts';

const EXAMPLES = `
Examples:
  coxswain new-plugin sweep --kind Sweep --group example.com
  cd sweep && npm install && npm test`;

async function newPlugin(folder: string, names: NewKind): Promise<void> {
  const { scaffold } = await import('../scaffold/scaffold.ts');
  await scaffold(folder, names);
  const next = `cd ${shellQuoted(folder.replace(/^-/, './-'))} && npm install && npm test`;
  process.stdout.write(`Wrote the ${names.kind} plugin. Its code is in src/index.ts. Next:\n\n  ${next}\n`);
}

export function addNewPluginCommand(program: Command): void {
  program
    .command('new-plugin')
    .description('write a package with a new workload kind, its tests and its Dockerfile')
    .argument('<folder>', 'where to write it; nothing there is overwritten')
    .requiredOption('--kind <name>', 'the kind, such as Sweep')
    .requiredOption('--group <domain>', 'its API group, such as example.com')
    .addHelpText('after', EXAMPLES)
    .action(newPlugin);
}
