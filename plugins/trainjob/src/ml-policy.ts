// An entry of its own, which imports only types, so that an extension's bundle holds no copy of the plugin.
import type { AnyPlugin, Schema } from '@coxswain/sdk';
import type { OutsideMlPolicy } from './policies/outside.ts';

export type { OutsideMlPolicy, Training } from './policies/outside.ts';

/** The TrainJob plugin, with one more field in its runtimes' `mlPolicy`. */
export function withMlPolicy<P extends AnyPlugin, Options extends Schema>(
  plugin: P,
  policy: OutsideMlPolicy<Options>,
): P {
  const add = plugin.extensionPoints?.mlPolicy;
  if (!add) throw new Error(`the plugin ${plugin.name} takes no ML policy; extend trainjob`);
  return add(plugin, policy as never) as P;
}
