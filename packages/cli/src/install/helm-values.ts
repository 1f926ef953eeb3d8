import { StartupError } from '@coxswain/core';
import { chartProfileOf, processPermissionsOf } from '@coxswain/core/internal';
import type { OperatorOptions } from '@coxswain/core';
import { clone, getKey } from '@coxswain/sdk';
import { outsidePluginsOf, podConfigurationOf, sourceInImage } from './pod-configuration.ts';

/** The keys of the configuration file that the chart decides, from the release and from values of its own. */
export const SET_BY_THE_CHART = [
  'name',
  'operatorNamespace',
  'pluginSources',
  'webhook',
  'health',
  'metrics',
];

/** Dropping one of these unsaid could, for one, leave open the metrics that a file asks to protect. */
function refuseWhatTheChartSets({ operatorNamespace, webhook, metrics, health }: OperatorOptions): void {
  const isHealthMoved = Object.entries(health ?? {}).some(
    ([key, value]) => key !== 'address' || value !== ':8081',
  );
  const given = { operatorNamespace, webhook, metrics, health: isHealthMoved };
  const [key] = Object.entries(given).find(([, value]) => value) ?? [];
  if (key)
    throw new StartupError(`${key}: the chart sets this section itself, so leave it out for --helm-values`);
}

/** Values with which the chart runs these plugins, outside ones included, under this configuration. */
export async function helmValuesOf(options: OperatorOptions): Promise<object> {
  refuseWhatTheChartSets(options);
  // Throws for options that the operator would refuse.
  processPermissionsOf(options);
  const config = Object.entries(podConfigurationOf(options)).filter(
    ([key]) => !SET_BY_THE_CHART.includes(key),
  );
  const profiles = outsidePluginsOf(options).map(async (plugin) => {
    const overrides = { settings: getKey(options.settings, plugin.name), gates: options.featureGates };
    return [
      plugin.name,
      { source: sourceInImage(plugin), ...(await chartProfileOf(plugin, overrides)) },
    ] as const;
  });
  return clone({
    name: options.name,
    config: Object.fromEntries(config),
    outsidePlugins: Object.fromEntries(await Promise.all(profiles)),
  });
}
