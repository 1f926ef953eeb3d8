import { dns1123SubdomainFault, getKey, qualifiedPluralOf } from '@coxswain/sdk';
import type { AnyPlugin } from '@coxswain/sdk';
import { withOwnPaths } from '../webhook/shared-paths.ts';
import { webhooksOf } from '../webhook/webhooks.ts';
import type { PluginWebhooks } from '../webhook/config.ts';
import { activate } from '../plugin/active-plugin.ts';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import { checkDeclaration, declarationWarningsOf } from '../plugin/check-declaration.ts';
import { permissionsFault } from '../plugin/permissions-shape.ts';
import { ownsShape, readsShape } from '../plugin/shape.ts';
import { clashingVersionsFault } from '../plugin/version-faults.ts';
import { convertedKindsOf } from '../plugin/versions.ts';
import { isExtension } from '../plugin/check-extension.ts';
import { gangRefusalOf } from '../plugin/gang.ts';
import { checkKueueOptions } from './kueue-config.ts';
import type { OperatorOptions } from './options.ts';
import { messageOf } from '../base/errors.ts';
import { StartupError } from '../base/errors.ts';
import { describeUnknown } from '../base/unknown-name.ts';

const DEFAULT_CONCURRENCY = 8;

export interface PluginConfig extends PluginWebhooks {
  readonly hasController: boolean;
  readonly concurrency: number;
}

function requireKnown(
  field: string,
  what: string,
  given: object | undefined,
  known: readonly string[],
): void {
  const unknown = Object.keys(given ?? {}).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new StartupError(`${field}: ${describeUnknown(what, unknown, known)}`);
}

function requireDistinct(what: string, values: readonly string[]): void {
  const repeated = values.find((value, index) => values.indexOf(value) < index);
  if (repeated !== undefined) throw new StartupError(`plugins: the ${what} ${repeated} is declared twice`);
}

function typeOf(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (value === null) return 'null';
  return typeof value === 'object' ? 'a map' : `a ${typeof value}`;
}

/** A plugin's defaults are all that says which settings it has, and of which types. */
function checkSettings(plugin: AnyPlugin, given: object = {}): void {
  const defaults = (plugin.settings ?? {}) as Record<string, unknown>;
  requireKnown(`settings.${plugin.name}`, 'setting', given, Object.keys(defaults));
  for (const [key, value] of Object.entries(given)) {
    if (defaults[key] != null && typeOf(value) !== typeOf(defaults[key])) {
      const mismatch = `must be ${typeOf(defaults[key])}, not ${typeOf(value)}`;
      throw new StartupError(`settings.${plugin.name}.${key}: ${mismatch}`);
    }
  }
}

function withConfiguredResource(active: ActivePlugin): ActivePlugin {
  const { plugin, configuration } = active;
  if (!plugin.configureResource) return active;
  const resource = plugin.configureResource(plugin.resource, configuration);
  if (resource === plugin.resource) return active;
  const configured = { ...plugin, resource, configureResource: undefined };
  checkDeclaration(configured);
  if (qualifiedPluralOf(resource) !== qualifiedPluralOf(plugin.resource))
    throw new Error('configureResource: must keep the group and the plural');
  return { ...active, plugin: configured };
}

function gangSchedulerFault(active: ActivePlugin, scheduler: string | undefined): string | undefined {
  const fault = scheduler ? (dns1123SubdomainFault(scheduler) ?? gangRefusalOf(active)) : undefined;
  return fault && `perPlugin.${active.plugin.name}.gangScheduler: ${fault}`;
}

function configurePlugin(plugin: AnyPlugin, options: OperatorOptions): PluginConfig {
  const { name } = plugin;
  const {
    controller = true,
    webhooks = true,
    concurrency = DEFAULT_CONCURRENCY,
    gangScheduler,
  } = getKey(options.perPlugin, name) ?? {};
  if (!Number.isInteger(concurrency) || concurrency < 1) {
    throw new StartupError(`perPlugin.${name}.concurrency: must be a whole number of at least 1`);
  }
  const settings = getKey(options.settings, name);
  checkSettings(plugin, settings);
  try {
    const { featureGates: gates, notInherited, kueue } = options;
    const active = activate(plugin, { settings, gates, notInherited, kueue });
    const [finding] = plugin.validateSettings?.(active.configuration) ?? [];
    const fault = finding
      ? `settings.${name}.${finding.field}: ${finding.message}`
      : (ownsShape(active.owns, 'owns') ??
        readsShape(active.reads, 'reads') ??
        permissionsFault(active.permissions) ??
        gangSchedulerFault(active, gangScheduler));
    if (fault) throw new Error(fault);
    return {
      name,
      active: withConfiguredResource(
        gangScheduler ? activate(plugin, { settings, gates, notInherited, kueue, gangScheduler }) : active,
      ),
      hasController: controller,
      concurrency,
      webhooks: webhooks ? webhooksOf(plugin) : [],
      conversions: webhooks ? convertedKindsOf(plugin) : [],
    };
  } catch (error) {
    throw new StartupError(`plugin ${name} cannot start with its settings: ${messageOf(error)}`);
  }
}

export function configurePlugins(options: OperatorOptions): PluginConfig[] {
  const { plugins } = options;
  if (plugins.length === 0) throw new StartupError('plugins: at least one is needed');
  const [extension] = plugins.filter((each: unknown) => isExtension(each));
  if (extension) {
    throw new StartupError(
      `plugins: ${extension.name} is an extension; list extend(plugin, extension) instead`,
    );
  }
  for (const plugin of plugins) checkDeclaration(plugin);
  const names = plugins.map(({ name }) => name);
  const gates = plugins.flatMap(({ featureGates = {} }) => Object.keys(featureGates));
  requireDistinct('name', names);
  requireDistinct(
    'kind',
    plugins.map(({ resource }) => qualifiedPluralOf(resource)),
  );
  const clash = clashingVersionsFault(plugins);
  if (clash) throw new StartupError(`plugins: ${clash}`);
  requireKnown('settings', 'plugin', options.settings, names);
  requireKnown('perPlugin', 'plugin', options.perPlugin, names);
  requireKnown('featureGates', 'feature gate', options.featureGates, gates);
  checkKueueOptions(options.kueue);

  const configured = withOwnPaths(plugins.map((plugin) => configurePlugin(plugin, options)));
  requireDistinct(
    'webhook path',
    configured.flatMap(({ webhooks }) => webhooks.map(({ path }) => path)),
  );
  const services = configured.flatMap(({ active }) => active.services.map(({ name }) => name));
  requireDistinct('port name', ['health', 'metrics', 'webhooks', ...services]);
  return configured;
}

/** The plugins, each with its resource as the settings make it. CRDs are made from these. */
export function configuredPluginsOf(options: OperatorOptions): AnyPlugin[] {
  return configurePlugins(options).map(({ active }) => active.plugin);
}

/** Mistakes with which these plugins still run. */
export function loadWarningsOf(options: OperatorOptions): string[] {
  return configurePlugins(options).flatMap(({ active }) => declarationWarningsOf(active));
}
