import { Option, type Command } from 'commander';
import { addConnectionFlags, addSettingsFlags } from '../configuration/flags.ts';
import type { WhyFlags } from '../why/index.ts';

const HELP = `
It only reads, and says what it was not allowed to see.

Examples:
  coxswain why jobset/train
  coxswain why trainjob llama -n research --watch
  coxswain why mpijobs.kubeflow.org/heat -o json
  coxswain why --plugin ./sweep sweep/learning-rate`;

async function why(first: string, second: string | undefined, flags: WhyFlags): Promise<void> {
  const { explainWorkload } = await import('../why/index.ts');
  await explainWorkload(second === undefined ? first : `${first}/${second}`, flags);
}

export function addWhyCommand(program: Command): void {
  const command = program
    .command('why')
    .description('draw a workload down to its pods, and say what it waits for')
    .usage('[options] KIND/NAME | KIND NAME')
    .argument('<kind>', 'a kind as kubectl takes it, with or without /NAME')
    .argument('[name]', "the workload's name")
    .option('-n, --namespace <name>', "the workload's namespace (default: the context's)")
    .option('-w, --watch', 'print again on each change, until it has finished or is gone')
    .addOption(new Option('-o, --output <format>', 'default: text').choices(['text', 'json']));
  addConnectionFlags(command);
  addSettingsFlags(command);
  command.addHelpText('after', HELP).action(why);
}
