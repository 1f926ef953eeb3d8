// The one builder of what plugin code sees: in the operator, in its webhooks and offline.
import {
  controllerUidOf,
  type ChildKind,
  type Context,
  type KubeObject,
  type Lookup,
  type Observed,
  type OperatorAddress,
  type ProbeResult,
  type Problem,
  type Reader,
  type Workload,
} from '@coxswain/sdk';
import type { ActivePlugin } from './active-plugin.ts';
import { isSameKind, type OwnedChildren } from './owned-children.ts';
import { isSuspended } from './workload.ts';

export interface Environment {
  readonly now: Date;
  readonly operator: OperatorAddress;
  /** Answers any look-up. What a plugin may ask is checked here. */
  readonly reader: Reader;
}

export interface WorkloadEnvironment extends Environment {
  /**
   * The object that has a name in the workload's namespace. It may be outside every cache, and looking there
   * costs a request, so that is done only if one `isExpected` or if a create has found the name taken.
   */
  occupant(kind: ChildKind, name: string, isExpected: boolean): KubeObject | undefined;
  randomBytes(length: number): Uint8Array;
  probeResult(name: string, key: string): ProbeResult;
}

export function contextOf({ configuration, reads }: ActivePlugin, environment: Environment): Context {
  const { now, operator, reader } = environment;
  // No permission is generated for any other look-up.
  const requireDeclared = (lookup: Lookup): void => {
    if (!reads.includes(lookup))
      throw new Error(`the look-up of ${lookup.kind.plural} is not in the plugin's reads`);
  };
  return {
    ...configuration,
    now,
    operator,
    get(lookup, name) {
      requireDeclared(lookup);
      return reader.get(lookup, name);
    },
    list(lookup, key) {
      requireDeclared(lookup);
      if (lookup.uncached || !lookup.groupBy)
        throw new Error(`the look-up of ${lookup.kind.plural} needs groupBy, and a cache, to be listed`);
      return reader.list(lookup, key);
    },
  };
}

interface ObservedParent {
  active: ActivePlugin;
  workload: Workload;
  standing?: (Pick<Observed, 'admittedCounts'> & { holdsBecause?: string | undefined }) | undefined;
}

export function observedOf(
  { active, workload, standing }: ObservedParent,
  environment: WorkloadEnvironment,
  owned: OwnedChildren,
  problems: readonly Problem[] = [],
): Observed {
  const borrowed = (asked: ChildKind, name: string): KubeObject | undefined => {
    const kind = active.owns.find((each) => isSameKind(each, asked));
    const found = kind && !owned.named(kind, name) ? environment.occupant(kind, name, true) : undefined;
    return found && (controllerUidOf(found) ?? false) !== workload.metadata.uid ? found : undefined;
  };
  const { probes } = active.plugin;
  const probe: Observed['probe'] = (asked, key) => {
    if (!probes?.some(({ name }) => name === asked.name))
      throw new Error(`the probe ${asked.name} is not in the plugin's probes`);
    return environment.probeResult(asked.name, key);
  };
  return {
    ...contextOf(active, environment),
    probe,
    suspended: isSuspended(active.plugin, workload) || standing?.holdsBecause !== undefined,
    ...(standing?.admittedCounts && { admittedCounts: standing.admittedCounts }),
    problems,
    children: <C extends KubeObject>(kind: ChildKind<C>) => owned.ofKind(kind) as readonly C[],
    child: <C extends KubeObject>(kind: ChildKind<C>, name: string) =>
      owned.named(kind, name) as C | undefined,
    borrowed: <C extends KubeObject>(kind: ChildKind<C>, name: string) =>
      borrowed(kind, name) as C | undefined,
    randomBytes: (length) => environment.randomBytes(length),
  };
}
