import type { OperatorOptions } from '@coxswain/core';
import type { AnyPlugin } from '@coxswain/sdk';
import { choosePlugins, loadPlugins } from '../plugins.ts';
import { layersOfFlags } from './flags.ts';
import type { OperatorFlags } from './flags.ts';
import { mergeLayers } from './layer.ts';
import type { Layer } from './layer.ts';
import { layerOfUpstreamFlags } from './upstream-flags.ts';
import type { UpstreamFlags } from './upstream-flags.ts';

const DEFAULTS: Layer = { configuration: { health: { address: ':8081' } } };

export interface LoadedOptions {
  options: OperatorOptions;
  warnings: string[];
}

async function layersOfFiles(files: readonly string[] = []): Promise<Layer[]> {
  if (files.length === 0) return [];
  const { readConfigurationFile } = await import('./file.ts');
  return files.flatMap((file) => readConfigurationFile(file));
}

function gatesOf(plugins: readonly AnyPlugin[]): string[] {
  return plugins.flatMap(({ featureGates = {} }) => Object.keys(featureGates));
}

function without<Value>(
  map: Readonly<Record<string, Value>> = {},
  keys: readonly string[],
): Record<string, Value> {
  return Object.fromEntries(Object.entries(map).filter(([key]) => !keys.includes(key)));
}

/** Files in order, then the upstream operators' flags, then our own. */
export async function loadOptions(
  flags: OperatorFlags & UpstreamFlags,
  builtIn: readonly AnyPlugin[],
  environment: NodeJS.ProcessEnv,
): Promise<LoadedOptions> {
  const layers = [
    DEFAULTS,
    ...(await layersOfFiles(flags.config)),
    layerOfUpstreamFlags(flags, environment),
    ...layersOfFlags(flags),
  ];
  const { pluginSources, ...configuration } = mergeLayers(layers);
  // JobSet's one gate that concerns the process and not the plugin.
  const { TLSOptions: appliesTls = true, ...featureGates } = configuration.featureGates ?? {};
  const flagged = await loadPlugins(flags.plugin);
  const available = [...new Set([...builtIn, ...(await loadPlugins(pluginSources)), ...flagged])];
  // Whoever adds a plugin on the command line means it to run, whichever others are chosen.
  const chosen = configuration.plugins?.concat(flagged.map(({ name }) => name));
  const plugins = choosePlugins(chosen, available);

  // Deployments that share the plugins out can share one file, so what it says of the others is no mistake.
  const others = available.filter((plugin) => !plugins.includes(plugin));
  const otherNames = others.map(({ name }) => name);
  const otherGates = gatesOf(others).filter((gate) => !gatesOf(plugins).includes(gate));
  return {
    options: {
      ...configuration,
      plugins,
      settings: without(configuration.settings, otherNames),
      perPlugin: without(configuration.perPlugin, otherNames),
      featureGates: without(featureGates, otherGates),
      tls: appliesTls ? configuration.tls : undefined,
    },
    warnings: layers
      .flatMap(({ ignored = [] }) => ignored)
      .map((name) => `${name} has no effect in Coxswain`),
  };
}
