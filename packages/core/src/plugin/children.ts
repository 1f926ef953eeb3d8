import {
  MAX_CHILDREN,
  WorkloadError,
  type Child,
  type ChildKind,
  type Observed,
  type Workload,
} from '@coxswain/sdk';
import type { ActivePlugin } from './active-plugin.ts';
import { isSameKind } from './owned-children.ts';

/** The children that the plugin asks for, in order, and their names by kind. */
export interface Described {
  children: Child[];
  names: Map<ChildKind, Set<string>>;
}

/** A probe has no result after a restart, and children that went missing for that would be deleted. */
function withoutProbes(observed: Observed): Observed {
  return {
    ...observed,
    probe({ name }) {
      throw new Error(
        `children cannot depend on the probe ${name}; copy its result into status, and read that`,
      );
    },
  };
}

/** Holds the plugin to its contract, so that a bad list fails one workload before anything is written. */
export function describeChildren(
  { active, workload }: { active: ActivePlugin; workload: Workload },
  observed: Observed,
): Described {
  const children: Child[] = [];
  const names = new Map(active.owns.map((kind) => [kind, new Set<string>()]));
  for (const child of active.plugin.children(workload, withoutProbes(observed))) {
    if (children.length === MAX_CHILDREN) {
      throw new WorkloadError('TooManyChildren', `A workload may have at most ${MAX_CHILDREN} children.`);
    }
    const kind = active.owns.find((owned) => isSameKind(owned, child.kind));
    const taken = kind && names.get(kind);
    if (!taken) throw new Error(`${child.kind.kind} is not among the kinds that it owns`);
    if (typeof child.name !== 'string' || child.name === '') throw new Error(`a ${kind.kind} has no name`);
    if (taken.has(child.name)) throw new Error(`two children are named ${kind.kind} ${child.name}`);
    if (kind.clusterScoped) throw new Error(`${kind.kind} has no namespace, so a workload cannot own one`);
    if (child.unowned && kind.lifecycle) throw new Error(`an unowned ${kind.kind} could never be stopped`);
    taken.add(child.name);
    children.push(child.kind === kind ? child : { ...child, kind });
  }
  return { children, names };
}
