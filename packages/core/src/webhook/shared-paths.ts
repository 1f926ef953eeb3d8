import type { PluginWebhooks } from './config.ts';

/** The chart builds the same path. */
export function qualifiedPathOf(pluginName: string, path: string): string {
  return `/${pluginName}${path}`;
}

/** Several plugins may admit one kind, such as Pods. A default path that another has too gets its plugin's name. */
export function withOwnPaths<Config extends PluginWebhooks>(plugins: readonly Config[]): Config[] {
  const byPath = Map.groupBy(
    plugins.flatMap(({ webhooks }) => webhooks),
    ({ path }) => path,
  );
  return plugins.map((plugin) => ({
    ...plugin,
    webhooks: plugin.webhooks.map((webhook) => {
      const { admission, phase, path } = webhook;
      const stays = admission[phase]?.path !== undefined || byPath.get(path)?.length === 1;
      return stays ? webhook : { ...webhook, path: qualifiedPathOf(plugin.name, path) };
    }),
  }));
}
