import { StartupError } from '@coxswain/core';
import type { OperatorOptions } from '@coxswain/core';
import { pluginFolderOf } from '@coxswain/core/internal';
import { clone } from '@coxswain/sdk';
import { ownFormat } from '../configuration/own-format.ts';
import { extensionsAmong, pluginsAmong } from '../extensions.ts';
import type { PluginModule } from '../plugins.ts';
import { toYamlDocuments } from '../yaml-documents.ts';

/** Those that a pod must load. It refuses an extension whose plugin it does not know, even one that does not run. */
export function neededModulesOf(
  { plugins }: OperatorOptions,
  modules: readonly PluginModule[],
): PluginModule[] {
  const targets = extensionsAmong(modules.flatMap(({ declared }) => declared)).map((each) => each.extends);
  const wanted = [...plugins.map(({ name }) => name), ...targets];
  const needed = modules.filter(
    ({ declared }) =>
      extensionsAmong(declared).length > 0 ||
      pluginsAmong(declared).some(({ name }) => wanted.includes(name)),
  );
  const clash = needed.find(({ name }, index) => needed.findIndex((other) => other.name === name) < index);
  if (clash) {
    throw new StartupError(
      `two modules would be installed at ${pluginFolderOf(clash.name)}; rename the extension ${clash.name}`,
    );
  }
  return needed;
}

function isEmpty(value: unknown): boolean {
  return value === undefined || ['{}', '[]'].includes(JSON.stringify(value));
}

/** The keys of a configuration file that gives a pod these options. */
export function podConfigurationOf(
  options: OperatorOptions,
  modules: readonly PluginModule[],
): Record<string, unknown> {
  const given: Record<string, unknown> = clone({
    ...options,
    plugins: options.plugins.map(({ name }) => name),
    // The path that a module was loaded from here says nothing of the pods.
    pluginSources: modules.map(({ name }) => pluginFolderOf(name)),
  });
  // In the format's order, so that the same options give the same text and replace no pod.
  const entries = Object.keys(ownFormat.shape.properties).map((key) => [key, given[key]] as const);
  return Object.fromEntries(entries.filter(([, value]) => !isEmpty(value)));
}

export function configurationFile(options: OperatorOptions, modules: readonly PluginModule[]): string {
  const { apiVersion } = ownFormat;
  return toYamlDocuments([{ apiVersion, kind: 'Configuration', ...podConfigurationOf(options, modules) }]);
}
