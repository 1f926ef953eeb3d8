import type { Plugin, Workload } from '@coxswain/sdk';
import { isSuspendable } from '@coxswain/sdk/internal';
import { isFieldTrue } from '../base/field-path.ts';

export function isSuspended(plugin: Plugin, workload: Workload): boolean {
  return isSuspendable(plugin) && isFieldTrue(workload, plugin.suspension.field);
}

/** A CRD may let `spec` be left out, and a plugin is promised one. */
export function withSpec(workload: Workload): Workload {
  return 'spec' in workload
    ? workload
    : Object.freeze({ ...(workload as Workload), spec: Object.freeze({}) });
}
