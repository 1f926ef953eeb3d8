import type { Command } from 'commander';
import { addConnectionFlags, addSettingsFlags } from '../configuration/flags.ts';
import { collect } from '../flag-values.ts';
import type { RenderFlags } from '../render/index.ts';

const HELP = `
It needs no cluster: a kubeconfig only gives the default namespace. Runtimes come from the
same files, or are the stock ones. It exits with 1, and prints no child, if anything is invalid.

Examples:
  coxswain render trainjob.yaml runtime.yaml
  coxswain render --recursive jobs/ > /dev/null
  kubectl get jobset train -o yaml | coxswain render -
  coxswain render --plugin ./sweep sweep.yaml`;

async function render(files: string[], flags: RenderFlags): Promise<void> {
  const paths = [...(flags.filename ?? []), ...files];
  if (paths.length === 0) throw new Error('render needs a file, a folder, or - for standard input');
  const { renderFiles } = await import('../render/index.ts');
  process.exitCode = await renderFiles(paths, flags);
}

export function addRenderCommand(program: Command): void {
  const command = program
    .command('render')
    .description('check workloads, and print the children that they would get, as YAML')
    .argument('[file...]', 'YAML or JSON files, folders, or - for standard input')
    .option('-f, --filename <file>', 'the same as an argument', collect)
    .option('-R, --recursive', 'also read the folders inside a folder')
    .option('-n, --namespace <name>', "for objects that name none (default: the context's)");
  addConnectionFlags(command);
  addSettingsFlags(command);
  command.addHelpText('after', HELP).action(render);
}
