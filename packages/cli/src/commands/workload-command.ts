import { Option, type Command } from 'commander';
import { addConnectionFlags, addSettingsFlags } from '../configuration/flags.ts';

interface WorkloadCommand<Flags> {
  name: string;
  description: string;
  help: string;
  /** Besides those that all such commands have. */
  options: Option[];
  /** `reference` is `KIND/NAME`, whichever way it was typed. */
  run(reference: string, flags: Flags): Promise<void>;
}

export const outputOption = (): Option =>
  new Option('-o, --output <format>', 'default: text').choices(['text', 'json']);

/** A command about one workload. Completion knows it by its argument `kind`. */
export function addWorkloadCommand<Flags>(program: Command, declared: WorkloadCommand<Flags>): void {
  const command = program
    .command(declared.name)
    .description(declared.description)
    .usage('[options] KIND/NAME | KIND NAME')
    .argument('<kind>', 'a kind as kubectl takes it, with or without /NAME')
    .argument('[name]', "the workload's name")
    .option('-n, --namespace <name>', "the workload's namespace (default: the context's)");
  for (const option of declared.options) command.addOption(option);
  addConnectionFlags(command);
  addSettingsFlags(command);
  command
    .addHelpText('after', declared.help)
    .action((first: string, second: string | undefined, flags: Flags) =>
      declared.run(second === undefined ? first : `${first}/${second}`, flags),
    );
}
