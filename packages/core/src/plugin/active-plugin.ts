import type {
  ChildKind,
  Configuration,
  Configured,
  HttpService,
  Lookup,
  AnyPlugin,
  Permission,
  Plugin,
  Workload,
} from '@coxswain/sdk';
import { withGang } from './gang.ts';

/** What Kueue's own configuration says of the kinds that it knows, for those whose Workloads the core keeps. */
export interface KueueOptions {
  /** Whether a workload with no queue name and no default queue waits until it has one. Default: false. */
  manageJobsWithoutQueueName?: boolean;
  /** A label selector of the namespaces where that, and a default queue, apply. Default: all but `kube-system` and `kueue-system`. */
  managedJobsNamespaceSelector?: string;
  /** The labels that a Workload gets from its workload. Default: none. */
  labelKeysToCopy?: readonly string[];
}

/** A plugin with its settings and gates filled in, and what depends on them worked out. */
export interface ActivePlugin {
  readonly plugin: Plugin;
  readonly configuration: Configuration;
  readonly owns: readonly ChildKind[];
  readonly reads: readonly Lookup[];
  readonly permissions: readonly Permission[];
  readonly services: readonly HttpService<Workload>[];
  readonly notInherited: readonly string[];
  readonly kueue: KueueOptions;
}

export interface PluginOverrides {
  settings?: object | undefined;
  /** May hold other plugins' gates too. */
  gates?: Readonly<Record<string, boolean>> | undefined;
  /** Label and annotation keys that no child inherits. A trailing `*` matches a prefix. */
  notInherited?: readonly string[] | undefined;
  kueue?: KueueOptions | undefined;
  gangScheduler?: string | undefined;
}

export function activate(anyPlugin: AnyPlugin, overrides: PluginOverrides = {}): ActivePlugin {
  const { gangScheduler } = overrides;
  const plugin = gangScheduler ? withGang(anyPlugin as Plugin, gangScheduler) : (anyPlugin as Plugin);
  const gates = Object.entries(plugin.featureGates ?? {}).map(
    ([gate, byDefault]) => [gate, overrides.gates?.[gate] ?? byDefault] as const,
  );
  const configuration: Configuration = Object.freeze({
    settings: Object.freeze({ ...(plugin.settings as object | undefined), ...overrides.settings }),
    gates: Object.freeze(Object.fromEntries(gates)),
  });
  const resolve = <Item>(value: Configured<readonly Item[], unknown> = []): readonly Item[] =>
    typeof value === 'function' ? value(configuration) : value;
  return {
    plugin,
    configuration,
    owns: resolve(plugin.owns),
    reads: resolve(plugin.reads),
    permissions: resolve(plugin.permissions),
    services: resolve(plugin.services),
    notInherited: overrides.notInherited ?? [],
    kueue: overrides.kueue ?? {},
  };
}
