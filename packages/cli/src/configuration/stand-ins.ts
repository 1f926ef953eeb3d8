// An outside plugin may serve a built-in's kind under another name, as `{ ...mpijob, name: 'ours' }` does. Flags
// and upstream files know only the built-in's name, so what they say of it is passed on.
import { getKey, qualifiedPluralOf } from '@coxswain/sdk';
import type { AnyPlugin } from '@coxswain/sdk';
import type { PluginOutline } from '../optional-plugins.ts';
import type { Layer } from './layer.ts';

export interface StandIn {
  builtIn: PluginOutline;
  plugin: AnyPlugin;
}

export function standInsAmong(running: readonly AnyPlugin[], builtIns: readonly PluginOutline[]): StandIn[] {
  return builtIns
    .filter((builtIn) => !running.some(({ name }) => name === builtIn.name))
    .flatMap((builtIn) => {
      const kind = qualifiedPluralOf(builtIn.resource);
      const plugin = running.find(({ resource }) => qualifiedPluralOf(resource) === kind);
      return plugin ? [{ builtIn, plugin }] : [];
    });
}

function givenSettingsOf({ configuration }: Layer, { name }: PluginOutline): [string, unknown][] {
  return Object.entries(getKey(configuration.settings, name) ?? {}).filter(
    ([, value]) => value !== undefined,
  );
}

function hasSetting({ settings }: AnyPlugin, key: string): boolean {
  return Object.hasOwn((settings ?? {}) as object, key);
}

/**
 * The layer, after one that repeats for each stand-in what it says of the built-in. Switching the built-in's
 * controller or webhooks off is not repeated, since that is how a file makes way for a stand-in.
 */
export function withStandIns(layer: Layer, standIns: readonly StandIn[]): Layer[] {
  const repeated = standIns.map(({ builtIn, plugin }): Layer => {
    const settings = givenSettingsOf(layer, builtIn).filter(([key]) => hasSetting(plugin, key));
    const { concurrency, gangScheduler } = getKey(layer.configuration.perPlugin, builtIn.name) ?? {};
    return {
      configuration: {
        settings: { [plugin.name]: Object.fromEntries(settings) },
        perPlugin: { [plugin.name]: { concurrency, gangScheduler } },
      },
    };
  });
  return [...repeated, layer];
}

/** One warning for each setting of a built-in that its stand-in does not have. */
export function lostSettings(layers: readonly Layer[], standIns: readonly StandIn[]): string[] {
  return standIns.flatMap(({ builtIn, plugin }) => {
    const given = new Set(layers.flatMap((layer) => givenSettingsOf(layer, builtIn).map(([key]) => key)));
    return [...given]
      .filter((key) => !hasSetting(plugin, key))
      .map(
        (key) =>
          `settings.${builtIn.name}.${key} has no effect: the plugin ${plugin.name} serves ${plugin.resource.kind} ` +
          `and has no such setting; to keep it, write an extension of ${builtIn.name}`,
      );
  });
}
