import type { Workload } from '@coxswain/sdk';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import { isSuspended } from '../plugin/workload.ts';
import type { RecordVersion } from './digest.ts';
import { inheritanceOf, type Inheritance } from './inheritance.ts';
import type { Parent, Queueing } from './input.ts';
import { placementDigestOf } from './placement.ts';

/** Digests are worked out on first use, since a status needs none. */
export function parentOf(active: ActivePlugin, workload: Workload, queueing: Queueing): Parent {
  const placements = new Map<RecordVersion, string | undefined>();
  let inheritance: Inheritance | undefined;
  return {
    active,
    workload,
    queueing,
    suspended: isSuspended(active.plugin, workload),
    inheritance: () => (inheritance ??= inheritanceOf(active, workload, queueing)),
    placement(version) {
      if (!placements.has(version)) {
        try {
          placements.set(version, placementDigestOf(active.plugin, workload, version));
        } catch {
          // Rendering a child asks again, and reports the fault.
          placements.set(version, undefined);
        }
      }
      return placements.get(version);
    },
  };
}
