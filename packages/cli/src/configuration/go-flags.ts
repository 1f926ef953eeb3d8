import type { Command } from 'commander';

/** Go programs take `-name` for `--name`, and the Deployments of the upstream operators are written so. */
export function withDoubleDashes(args: readonly string[], program: Command): string[] {
  const command = program.commands.find((each) => each.name() === args[0]);
  const options = [...program.options, ...(command?.options ?? [])];
  let isValue = false;
  return args.map((arg) => {
    const name = isValue ? undefined : /^--?([^=]+)/.exec(arg)?.[1];
    const option = options.find(({ long }) => name !== undefined && long === `--${name}`);
    isValue = option?.required === true && !arg.includes('=');
    return option ? arg.replace(/^--?/, '--') : arg;
  });
}
