import type { Command, Option } from 'commander';

type Candidates = readonly string[] | 'files';

const NAMES_A_FILE = /file|path|dir|folder/i;

function valuesOf({ argChoices, flags }: Option): Candidates {
  return argChoices ?? (NAMES_A_FILE.test(flags.slice(flags.indexOf('<'))) ? 'files' : []);
}

function operandsOf(command: Command, words: readonly string[]): string[] {
  // What is typed so far may be wrong, which must neither print nor end the process.
  command.exitOverride().configureOutput({ writeErr: () => {} });
  return command.parseOptions([...words]).operands;
}

async function candidatesFor(
  program: Command,
  before: readonly string[],
  current: string,
): Promise<Candidates> {
  const help = program.createHelp();
  const command = program.commands.find((each) => each.name() === before[0]);
  const options = help.visibleOptions(command ?? program);
  const optionNamed = (flag?: string): Option | undefined =>
    options.find(
      ({ long, short, required }) => required && flag !== undefined && [long, short].includes(flag),
    );

  const previous = optionNamed(before.at(-1));
  if (previous) return valuesOf(previous);
  const joined = optionNamed(/^(--[^=]+)=/.exec(current)?.[1]);
  if (joined) {
    const values = valuesOf(joined);
    return values === 'files' ? values : values.map((value) => `${joined.long ?? ''}=${value}`);
  }
  if (current.startsWith('-')) return options.flatMap(({ long }) => long ?? []);
  if (!command) return help.visibleCommands(program).map((each) => each.name());

  const operands = operandsOf(command, before.slice(1));
  const declared = command.registeredArguments;
  if (declared[0]?.name() === 'kind') {
    const { completeWorkload } = await import('../workloads/complete.ts');
    return completeWorkload(operands, current, command.opts(), {
      includesGone: command.name() === 'history',
    });
  }
  const argument = declared[operands.length] ?? declared.find(({ variadic }) => variadic);
  return argument?.argChoices ?? (NAMES_A_FILE.test(argument?.name() ?? '') ? 'files' : []);
}

/** What the last of `words` may become. It never fails, since a shell has no use for an error. */
export async function complete(program: Command, words: readonly string[]): Promise<Candidates> {
  const current = words.at(-1) ?? '';
  const candidates = await candidatesFor(program, words.slice(0, -1), current).catch(() => []);
  return candidates === 'files' ? candidates : candidates.filter((each) => each.startsWith(current));
}
