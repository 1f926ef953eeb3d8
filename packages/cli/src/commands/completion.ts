import { Argument, type Command } from 'commander';

const HELP = `
Examples:
  source <(coxswain completion bash)
  source <(coxswain completion zsh)
  coxswain completion fish | source`;

export function addCompletionCommand(program: Command): void {
  program
    .command('completion')
    .description('print a script that completes commands, flags and workloads in a shell')
    .addArgument(new Argument('<shell>').choices(['bash', 'zsh', 'fish']))
    .addHelpText('after', HELP)
    .action(async (shell: 'bash' | 'zsh' | 'fish') => {
      const { SCRIPTS } = await import('../completion/scripts.ts');
      process.stdout.write(SCRIPTS[shell]);
    });

  // The scripts call this with `--` and the words so far. It answers in the form that kubectl expects of a plugin.
  program
    .command('__complete', { hidden: true })
    .argument('[word...]')
    .action(async (words: string[]) => {
      const { complete } = await import('../completion/complete.ts');
      const candidates = await complete(program, words);
      process.stdout.write(candidates === 'files' ? ':0\n' : [...candidates, ':4\n'].join('\n'));
    });
}
