import { StartupError } from '@coxswain/core';
import {
  chartProfileOf,
  pluginFolderOf,
  processPermissionsOf,
  profileChangesOf,
} from '@coxswain/core/internal';
import type { OperatorOptions } from '@coxswain/core';
import { clone, getKey } from '@coxswain/sdk';
import type { AnyPlugin } from '@coxswain/sdk';
import { extensionsAmong, pluginsAmong } from '../extensions.ts';
import { builtInPlugins } from '../plugins.ts';
import type { PluginModule } from '../plugins.ts';
import { podConfigurationOf } from './pod-configuration.ts';

/** The keys of the configuration file that the chart decides, from the release and from values of its own. */
export const SET_BY_THE_CHART = [
  'name',
  'operatorNamespace',
  'pluginSources',
  'webhook',
  'health',
  'metrics',
];

type ChartSections = Pick<OperatorOptions, 'operatorNamespace' | 'webhook' | 'metrics' | 'health'>;

/** The keys of a configuration for which `--helm-values` refuses it. */
export function keysRefusedForTheChart(configuration: ChartSections): string[] {
  const { operatorNamespace, webhook, metrics, health } = configuration;
  const isHealthMoved = Object.entries(health ?? {}).some(
    ([key, value]) => key !== 'address' || value !== ':8081',
  );
  const given = { operatorNamespace, webhook, metrics, health: isHealthMoved };
  return Object.entries(given).flatMap(([key, value]) => (value ? [key] : []));
}

/** Dropping one of these unsaid could, for one, leave open the metrics that a file asks to protect. */
function refuseWhatTheChartSets(options: OperatorOptions): void {
  const [key] = keysRefusedForTheChart(options);
  if (key)
    throw new StartupError(`${key}: the chart sets this section itself, so leave it out for --helm-values`);
}

/** The value `outsidePlugins`, with whole profiles, and `extendedPlugins`, with changes to the chart's own. */
async function profilesOf(
  options: OperatorOptions,
  modules: readonly PluginModule[],
  builtIns: readonly AnyPlugin[],
): Promise<object> {
  const outside: Record<string, object> = {};
  const extended: Record<string, object> = {};
  for (const plugin of options.plugins) {
    const { name } = plugin;
    const overrides = { settings: getKey(options.settings, name), gates: options.featureGates };
    const module = modules.find(({ declared }) => pluginsAmong(declared).some((each) => each.name === name));
    const builtIn = builtIns.find((each) => each.name === name);
    if (module) {
      outside[name] = { source: pluginFolderOf(module.name), ...(await chartProfileOf(plugin, overrides)) };
    } else if (builtIn && builtIn !== plugin) {
      extended[name] = await profileChangesOf(builtIn, plugin, overrides);
    }
  }
  return {
    outsidePlugins: outside,
    extendedPlugins: Object.keys(extended).length > 0 ? extended : undefined,
  };
}

/** Values with which the chart runs these plugins and loads these modules, under this configuration. */
export async function helmValuesOf(
  options: OperatorOptions,
  modules: readonly PluginModule[],
  builtIns = builtInPlugins,
): Promise<object> {
  refuseWhatTheChartSets(options);
  // Throws for options that the operator would refuse.
  processPermissionsOf(options);
  const config = Object.entries(podConfigurationOf(options, modules)).filter(
    ([key]) => !SET_BY_THE_CHART.includes(key),
  );
  // A plugin in the image is found by the `source` of its profile, and its place in the order does not matter.
  const isListNeeded = modules.some(
    ({ declared, bundle }) => bundle !== undefined || extensionsAmong(declared).length > 0,
  );
  return clone({
    name: options.name,
    config: Object.fromEntries(config),
    ...(await profilesOf(options, modules, builtIns)),
    pluginModules: isListNeeded ? modules.map(({ name, bundle }) => ({ name, bundle })) : undefined,
  });
}
