import type { Operator } from '@coxswain/core';
import type { Command } from 'commander';
import { addOperatorFlags } from '../configuration/flags.ts';
import type { OperatorFlags } from '../configuration/flags.ts';
import { addUpstreamFlags } from '../configuration/upstream-flags.ts';
import type { UpstreamFlags } from '../configuration/upstream-flags.ts';

const EXAMPLES = `
Examples:
  coxswain run --config /etc/coxswain/config.yaml
  coxswain run --kubeconfig ./kubeconfig --leader-elect=false \\
    --webhook-url https://127.0.0.1:9443 --health-addr 127.0.0.1:8081

The flags of the JobSet, Trainer, MPI and Training operators are accepted too, with one dash or two.`;

function stopOnSignals(operator: Operator): void {
  let isStopping = false;
  const onSignal = (): void => {
    if (isStopping) process.exit(1);
    isStopping = true;
    void operator.stop();
  };
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
}

/** A plugin can throw from a promise or a timer of its own, where no reconcile or request can catch it. */
function outliveStrayFaults({ logger }: Operator): void {
  process.on('uncaughtException', (error: unknown) => {
    logger.error('An error was not handled', {
      error,
      stack: error instanceof Error ? error.stack : undefined,
    });
  });
}

async function run(flags: OperatorFlags & UpstreamFlags): Promise<void> {
  const { startOperator } = await import('@coxswain/core');
  const { loadOptions } = await import('../configuration/load.ts');
  const { builtInPlugins } = await import('../plugins.ts');
  const { options, extensions, warnings } = await loadOptions(flags, builtInPlugins, process.env);

  const operator = startOperator(options);
  stopOnSignals(operator);
  outliveStrayFaults(operator);
  for (const { name, extends: plugin } of extensions)
    operator.logger.info('Extended', { plugin, extension: name });
  for (const warning of warnings) operator.logger.warn(warning);
  await operator.done;
}

export function addRunCommand(program: Command): void {
  const command = program.command('run').description('run the operator').addHelpText('after', EXAMPLES);
  addOperatorFlags(command);
  addUpstreamFlags(command);
  command.action(run);
}
