import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { addCompletionCommand } from './commands/completion.ts';
import { addDemoCommand } from './commands/demo.ts';
import { addHistoryCommand } from './commands/history.ts';
import { addManifestsCommand } from './commands/manifests.ts';
import { addNewPluginCommand } from './commands/new-plugin.ts';
import { addRenderCommand } from './commands/render.ts';
import { addRunCommand } from './commands/run.ts';
import { addTakeoverCommand } from './commands/takeover.ts';
import { addWhyCommand } from './commands/why.ts';

/** A command's file declares its flags, and imports whatever else it needs only once it is chosen. */
export function createProgram(): Command {
  const program = new Command('coxswain')
    .description('One Kubernetes operator for JobSet, MPIJob, TrainJob and PathwaysJob')
    .version(manifest.version, '--version', 'print the version');
  for (const addCommand of [
    addRunCommand,
    addRenderCommand,
    addWhyCommand,
    addHistoryCommand,
    addManifestsCommand,
    addTakeoverCommand,
    addNewPluginCommand,
    addDemoCommand,
    addCompletionCommand,
  ])
    addCommand(program);
  return program;
}
