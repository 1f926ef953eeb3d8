import type { OperatorOptions } from '@coxswain/core';
import { clone } from '@coxswain/sdk';
import type { AnyPlugin } from '@coxswain/sdk';
import { ownFormat } from '../configuration/own-format.ts';
import { builtInPlugins } from '../plugins.ts';
import { toYamlDocuments } from '../yaml-documents.ts';

export function outsidePluginsOf({ plugins }: OperatorOptions): AnyPlugin[] {
  return plugins.filter((plugin) => !builtInPlugins.includes(plugin));
}

/** Where an image holds an outside plugin. The path that it was loaded from here says nothing of the image. */
export function sourceInImage({ name }: AnyPlugin): string {
  return `/opt/coxswain/plugins/${name}`;
}

function isEmpty(value: unknown): boolean {
  return value === undefined || ['{}', '[]'].includes(JSON.stringify(value));
}

/** The keys of a configuration file that gives a pod these options. */
export function podConfigurationOf(options: OperatorOptions): Record<string, unknown> {
  const given: Record<string, unknown> = clone({
    ...options,
    plugins: options.plugins.map(({ name }) => name),
    pluginSources: outsidePluginsOf(options).map(sourceInImage),
  });
  // In the format's order, so that the same options give the same text and replace no pod.
  const entries = Object.keys(ownFormat.shape.properties).map((key) => [key, given[key]] as const);
  return Object.fromEntries(entries.filter(([, value]) => !isEmpty(value)));
}

export function configurationFile(options: OperatorOptions): string {
  const { apiVersion } = ownFormat;
  return toYamlDocuments([{ apiVersion, kind: 'Configuration', ...podConfigurationOf(options) }]);
}
