import type { OperatorOptions } from '@coxswain/core';
import type { AnyPlugin, Extension } from '@coxswain/sdk';
import { extensionsAmong, pluginsAmong, withExtensions } from '../extensions.ts';
import { chooseOptionalPlugins } from '../optional-plugins.ts';
import { choosePlugins, declaredIn, loadModules } from '../plugins.ts';
import type { PluginModule } from '../plugins.ts';
import { layersOfFlags } from './flags.ts';
import type { OperatorFlags } from './flags.ts';
import { mergeLayers } from './layer.ts';
import type { Layer } from './layer.ts';
import { lostSettings, standInsAmong, withStandIns } from './stand-ins.ts';
import { layerOfTrainingOperatorFlags, layerOfTrainingOperatorPod } from './training-operator-flags.ts';
import { layerOfUpstreamFlags } from './upstream-flags.ts';
import type { UpstreamFlags } from './upstream-flags.ts';

const DEFAULTS: Layer = { configuration: { health: { address: ':8081' } } };

export interface LoadedOptions {
  options: OperatorOptions;
  /** The built-in plugins that were loaded, before any extension. */
  builtIns: AnyPlugin[];
  /** The names of the built-in plugins among `options.plugins` that are off by default. */
  optional: string[];
  /** Those of them that nobody asked for. */
  unasked: string[];
  /** What was loaded from outside, in order. */
  modules: PluginModule[];
  /** Those that were applied to a plugin that runs, in order. */
  extensions: Extension[];
  warnings: string[];
  /** Those of the warnings that bear on which children a workload gets. */
  pluginWarnings: string[];
}

async function layersOfFiles(files: readonly string[] = []): Promise<Layer[]> {
  if (files.length === 0) return [];
  const { readConfigurationFile } = await import('./file.ts');
  return files.flatMap((file) => readConfigurationFile(file));
}

function namesOf(plugins: readonly { name: string }[]): string[] {
  return plugins.map(({ name }) => name);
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

/** Leaves out a module that was named before, and one that only passes on a built-in plugin. */
function outsideModulesAmong(
  modules: readonly PluginModule[],
  builtIn: readonly AnyPlugin[],
): PluginModule[] {
  return modules.filter(({ declared }, index) => {
    const seen = [...builtIn, ...declaredIn(modules.slice(0, index))];
    return declared.some((each) => !seen.includes(each));
  });
}

interface Extras {
  /** They count as the last `--plugin` flags. */
  bundles?: readonly PluginModule[];
  /** Whether the plugins that are off until asked for are among the default ones. */
  isUnaskedKnown?: boolean;
}

/** Files in order, then the upstream operators' flags, then our own. `builtIn` are those that run by default. */
export async function loadOptions(
  flags: OperatorFlags & UpstreamFlags,
  builtIn: readonly AnyPlugin[],
  environment: NodeJS.ProcessEnv,
  { bundles = [], isUnaskedKnown = false }: Extras = {},
): Promise<LoadedOptions> {
  const layers = [
    DEFAULTS,
    ...(await layersOfFiles(flags.config)),
    layerOfUpstreamFlags(flags, environment),
    layerOfTrainingOperatorFlags(flags),
    ...layersOfFlags(flags),
  ];
  const asked = mergeLayers(layers);
  const flagged = [...(await loadModules(flags.plugin)), ...bundles];
  const modules = outsideModulesAmong([...(await loadModules(asked.pluginSources)), ...flagged], builtIn);
  // Whoever adds a plugin on the command line means it to run, whichever others are chosen.
  const names = asked.plugins?.concat(namesOf(pluginsAmong(declaredIn(flagged))));
  const declared = declaredIn(modules);
  const [outside, extensions] = [pluginsAmong(declared), extensionsAmong(declared)];
  const extended = extensions.map((extension) => extension.extends);
  const optional = await chooseOptionalPlugins({ names, outside, extended, isUnaskedKnown });
  layers.push(await layerOfTrainingOperatorPod(flags, environment, optional.chosen));
  const unchosen = namesOf(optional.known).filter((name) => !optional.chosen.includes(name));
  const chosen = names ?? [...namesOf([...builtIn, ...outside]), ...optional.chosen];
  const builtIns = [...builtIn, ...optional.loaded];
  const { available, running: plugins } = choosePlugins(
    chosen.filter((name) => !unchosen.includes(name)),
    declared,
    builtIns,
  );
  const isRunning = (name: string): boolean => plugins.some((plugin) => plugin.name === name);
  const idle = extensionsAmong(declaredIn(flagged)).filter((extension) => !isRunning(extension.extends));

  const standIns = standInsAmong(plugins, [...builtIn, ...optional.known]);
  const { pluginSources, ...configuration } = mergeLayers(
    layers.flatMap((layer) => withStandIns(layer, standIns)),
  );
  // JobSet's one gate that concerns the process and not the plugin.
  const { TLSOptions: appliesTls = true, ...featureGates } = configuration.featureGates ?? {};
  // Deployments that share the plugins out can share one file, so what it says of the others is no mistake.
  const others = available
    .filter(({ name }) => !isRunning(name))
    .map((each) => withExtensions(each, extensions));
  const otherNames = [...namesOf(others), ...unchosen];
  const otherGates = gatesOf(others).filter((gate) => !gatesOf(plugins).includes(gate));
  const pluginWarnings = [
    ...optional.warnings,
    ...idle.map(
      ({ name, extends: target }) =>
        `the extension ${name} has no effect, since ${target} does not run; add it to --plugins`,
    ),
    ...lostSettings(layers, standIns),
  ];
  return {
    options: {
      ...configuration,
      plugins,
      settings: without(configuration.settings, otherNames),
      perPlugin: without(configuration.perPlugin, otherNames),
      featureGates: without(featureGates, otherGates),
      tls: appliesTls ? configuration.tls : undefined,
    },
    builtIns,
    optional: optional.chosen,
    unasked: names ? [] : optional.chosen,
    modules,
    extensions: extensions.filter((extension) => isRunning(extension.extends)),
    pluginWarnings,
    warnings: [
      ...layers.flatMap(({ ignored = [] }) => ignored).map((name) => `${name} has no effect in Coxswain`),
      ...pluginWarnings,
    ],
  };
}
