import type { Workload } from '@coxswain/sdk';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import { isSuspended } from '../plugin/workload.ts';
import { digestOf, type RecordVersion } from './digest.ts';
import { inheritanceOf, type Inheritance } from './inheritance.ts';
import type { Parent, Queueing, Standing } from './input.ts';
import { placementDigestOf } from './placement.ts';

/** Digests are worked out on first use, since a status needs none. */
export function parentOf(
  active: ActivePlugin,
  workload: Workload,
  queueing: Queueing,
  standing?: Standing,
): Parent {
  const placements = new Map<RecordVersion, string | undefined>();
  let inheritance: Inheritance | undefined;
  return {
    active,
    workload,
    queueing,
    standing,
    suspended: isSuspended(active.plugin, workload) || standing?.holdsBecause !== undefined,
    inheritance: () => (inheritance ??= inheritanceOf(active, workload, queueing)),
    placement(version) {
      if (standing?.doubt) return undefined;
      if (!placements.has(version)) {
        try {
          const own = placementDigestOf(active.plugin, workload, version);
          placements.set(version, standing?.digest ? digestOf([own, standing.digest], version) : own);
        } catch {
          // Rendering a child asks again, and reports the fault.
          placements.set(version, undefined);
        }
      }
      return placements.get(version);
    },
  };
}
