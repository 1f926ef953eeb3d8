import { Option } from 'commander';
import type { Command } from 'commander';
import type { FromCrd } from '../scaffold/from-crd/index.ts';
import { shellQuoted } from '../shell-quoted.ts';
import { oneLine } from '../terminal.ts';

const EXAMPLES = `
Examples:
  coxswain new-plugin sweep --kind Sweep --group example.com
  cd sweep && npm install && npm test

  kubectl get crd sweeps.example.com -o yaml | coxswain new-plugin sweep --from-crd -`;

interface Written {
  kind: string;
  notes: string[];
}

async function writeNewKind(folder: string, flags: Partial<FromCrd>, command: Command): Promise<Written> {
  const { kind, group, crdVersion, installedBy, workload } = flags;
  if ((crdVersion ?? installedBy ?? workload) !== undefined)
    command.error('error: --crd-version, --installed-by and --workload need --from-crd');
  if (kind === undefined) command.error("error: required option '--kind <name>' not specified");
  if (group === undefined) command.error("error: required option '--group <domain>' not specified");
  const { scaffold } = await import('../scaffold/scaffold.ts');
  await scaffold(folder, { kind, group });
  return { kind, notes: [] };
}

async function writeFromCrd(folder: string, flags: FromCrd): Promise<Written> {
  const { packageFromCrd } = await import('../scaffold/from-crd/index.ts');
  const { writePackage } = await import('../scaffold/scaffold.ts');
  const { files, warnings, ...written } = await packageFromCrd(flags).catch((error: Error) => {
    throw new Error(oneLine(error.message), { cause: error });
  });
  for (const warning of warnings) process.stderr.write(`warning: ${oneLine(warning)}\n`);
  await writePackage(folder, files);
  return written;
}

async function newPlugin(folder: string, flags: Partial<FromCrd>, command: Command): Promise<void> {
  const { fromCrd } = flags;
  const { kind, notes } = await (fromCrd === undefined
    ? writeNewKind(folder, flags, command)
    : writeFromCrd(folder, { ...flags, fromCrd }));
  const next = `cd ${shellQuoted(folder.replace(/^-/, './-'))} && npm install && npm test`;
  for (const note of notes) process.stdout.write(`${note}\n`);
  process.stdout.write(`Wrote the ${kind} plugin. Its code is in src/index.ts. Next:\n\n  ${next}\n`);
}

export function addNewPluginCommand(program: Command): void {
  program
    .command('new-plugin')
    .description('write a package with a workload kind, its tests and its Dockerfile')
    .argument('<folder>', 'where to write it; nothing there is overwritten')
    .option('--kind <name>', 'the new kind, such as Sweep; with --from-crd, which CRD to take')
    .option('--group <domain>', 'its API group, such as example.com')
    .option('--from-crd <file>', 'take the kind and its types from a CRD in a file, a folder or - for stdin')
    .option('--crd-version <version>', 'the version that the plugin works in (default: the storage version)')
    .addOption(
      new Option('--installed-by <who>', 'who installs the CRD (default: plugin)').choices([
        'plugin',
        'owner',
      ]),
    )
    .option('--workload <kind.group>', 'make the CRD a companion of this new workload kind')
    .addHelpText('after', EXAMPLES)
    .action(newPlugin);
}
