import { loadWarningsOf, OfflinePlugins } from '@coxswain/core/internal';
import { builtInPlugins } from '../plugins.ts';
import type { WorkloadFlags } from './flags.ts';
import { loadOptions } from './load.ts';

/** The plugins as `run` would configure them from the same flags, and those that it would have to be asked for. */
export async function loadOfflinePlugins(flags: WorkloadFlags): Promise<OfflinePlugins> {
  // To `run`, a namespace is the MPI Operator's flag for what it watches.
  const { options, pluginWarnings } = await loadOptions(
    { ...flags, namespace: undefined },
    builtInPlugins,
    {},
    { isUnaskedKnown: true },
  );
  for (const warning of [...pluginWarnings, ...loadWarningsOf(options)])
    process.stderr.write(`warning: ${warning}\n`);
  return new OfflinePlugins(options);
}
