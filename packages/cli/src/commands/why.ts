import { Option, type Command } from 'commander';
import type { WhyFlags } from '../why/index.ts';
import { addWorkloadCommand, outputOption } from './workload-command.ts';

const HELP = `
It only reads, and says what it was not allowed to see.

Examples:
  coxswain why jobset/train
  coxswain why trainjob llama -n research --watch
  coxswain why mpijobs.kubeflow.org/heat -o json
  coxswain why --plugin ./sweep sweep/learning-rate`;

export function addWhyCommand(program: Command): void {
  addWorkloadCommand<WhyFlags>(program, {
    name: 'why',
    description: 'draw a workload down to its pods, and say what it waits for or why it failed',
    help: HELP,
    options: [
      new Option('-w, --watch', 'print again on each change, until it has finished or is gone'),
      outputOption(),
    ],
    async run(reference, flags) {
      const { explainWorkload } = await import('../why/index.ts');
      await explainWorkload(reference, flags);
    },
  });
}
