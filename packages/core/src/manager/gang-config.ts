import type { ActivePlugin } from '../plugin/active-plugin.ts';
import { gangFault } from '../plugin/gang.ts';

/** Why a plugin, as it is configured, takes no `gangScheduler`. */
export function gangRefusalOf({ plugin, owns }: ActivePlugin): string | undefined {
  // That child may start its pods in turn, and a gang of them all would then never form.
  if (plugin.suspension.queuedThroughChild)
    return "the plugin leaves its pods to a child; give the gangScheduler to that child's plugin";
  return gangFault(plugin, owns);
}
