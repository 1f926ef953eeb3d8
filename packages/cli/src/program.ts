import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { addDemoCommand } from './commands/demo.ts';
import { addManifestsCommand } from './commands/manifests.ts';
import { addNewPluginCommand } from './commands/new-plugin.ts';
import { addRunCommand } from './commands/run.ts';
import { addTakeoverCommand } from './commands/takeover.ts';

/** A command's file declares its flags, and imports whatever else it needs only once it is chosen. */
export function createProgram(): Command {
  const program = new Command('coxswain')
    .description('One Kubernetes operator for JobSet, MPIJob, TrainJob and PathwaysJob')
    .version(manifest.version, '--version', 'print the version');
  for (const addCommand of [
    addRunCommand,
    addManifestsCommand,
    addTakeoverCommand,
    addNewPluginCommand,
    addDemoCommand,
  ])
    addCommand(program);
  return program;
}
