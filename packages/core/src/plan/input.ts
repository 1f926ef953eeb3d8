import type { Workload } from '@coxswain/sdk';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import { inheritanceOf, type Inheritance } from './inheritance.ts';
import { isFieldTrue } from './child-state.ts';
import { placementOf } from './placement.ts';

/** A workload, and what follows from it alone for all its children. */
export interface Subject {
  readonly active: ActivePlugin;
  readonly workload: Workload;
  readonly suspended: boolean;
  /** Absent when the plugin cannot say, which must not keep a suspend from working. */
  readonly placement: string | undefined;
  readonly inheritance: Inheritance;
}

export function subjectOf(active: ActivePlugin, workload: Workload): Subject {
  return {
    active,
    workload,
    suspended: isFieldTrue(workload, active.plugin.suspension.field),
    placement: tryPlacementOf(active, workload),
    inheritance: inheritanceOf(active, workload),
  };
}

function tryPlacementOf({ plugin }: ActivePlugin, workload: Workload): string | undefined {
  try {
    return placementOf(plugin, workload);
  } catch {
    // Rendering a child asks again, and reports the fault.
    return undefined;
  }
}

/** A CRD may let `spec` be left out, and a plugin is promised one. */
export function withSpec(workload: Workload): Workload {
  return 'spec' in workload
    ? workload
    : Object.freeze({ ...(workload as Workload), spec: Object.freeze({}) });
}
