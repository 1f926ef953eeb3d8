import { CONTRACT_VERSION, getPath, isJsonObject } from '@coxswain/sdk';
import type { AnyPlugin, Plugin } from '@coxswain/sdk';
import { isSuspendable } from '@coxswain/sdk/internal';
import { StartupError } from '../base/errors.ts';
import type { ActivePlugin } from './active-plugin.ts';
import { asyncHookFault, asyncHookWarnings } from './async-hooks.ts';
import { givenCrdFault, givenCrdKeeps, resourceFault } from './resource-faults.ts';
import { pluginShape } from './shape.ts';
import { unstoppableChildWarnings } from './unstoppable-children.ts';

function booleanPaths(schema: unknown, path: string): string[] {
  if (getPath(schema, ['type']) === 'boolean') return [path];
  return Object.entries(getPath(schema, ['properties']) ?? {}).flatMap(([key, property]) =>
    booleanPaths(property, `${path}.${key}`),
  );
}

/** The API server drops a field that the schema lacks, so such a workload could never be suspended. */
function suspensionFault(plugin: Plugin): string | undefined {
  if (!isSuspendable(plugin)) return undefined;
  const { field } = plugin.suspension;
  const booleans = booleanPaths(plugin.resource.spec, 'spec');
  if (booleans.includes(field) || givenCrdKeeps(plugin.resource, field, 'boolean')) return undefined;
  const choice = booleans.length > 0 ? `, or choose from ${booleans.join(', ')}` : '';
  return `suspension.field: ${JSON.stringify(field)} is not a boolean in the schema; add it with schema.boolean()${choice}`;
}

function queueingFault(plugin: Plugin): string | undefined {
  const { queuedAsPodSets, queuedThroughChild } = plugin.suspension;
  if (!queuedAsPodSets) return undefined;
  if (queuedThroughChild)
    return 'suspension.queuedAsPodSets: cannot stand beside queuedThroughChild; choose one';
  return plugin.podSets
    ? undefined
    : 'podSets: is missing; suspension.queuedAsPodSets needs a function that lists them';
}

/** An action's name goes into an HTTP header, and a probe's tells its results from another's. */
function callNameFault({ actions = {}, probes = [] }: Plugin): string | undefined {
  const bad = Object.keys(actions).find((name) => !/^[A-Za-z][A-Za-z0-9]{0,62}$/.test(name));
  if (bad !== undefined) return `actions: ${JSON.stringify(bad)} is not a valid name: use letters and digits`;
  const repeated = probes.find(({ name }, index) => probes.findIndex((each) => each.name === name) < index);
  return repeated && `probes: two are named ${JSON.stringify(repeated.name)}`;
}

/** Throws a `StartupError` with the field and the fix. `source` says where the value was loaded from. */
export function checkDeclaration(value: unknown, source?: string): asserts value is AnyPlugin {
  const { name, contractVersion } = isJsonObject(value) ? value : {};
  const subject = `plugin ${source ?? (typeof name === 'string' ? name : 'without a name')}`;
  if (typeof contractVersion !== 'number') {
    throw new StartupError(`${subject}: contractVersion: is missing; pass the declaration to definePlugin()`);
  }
  // First, since a newer contract explains every field that this one does not know.
  if (contractVersion > CONTRACT_VERSION) {
    throw new StartupError(
      `${subject} needs version ${contractVersion} of the plugin contract, and this operator has ${CONTRACT_VERSION}; ` +
        'to match its contractVersion, upgrade Coxswain or build the plugin with the @coxswain/sdk of this release',
    );
  }
  const plugin = value as Plugin;
  const fault =
    givenCrdFault(value) ??
    pluginShape(value, '') ??
    resourceFault(plugin) ??
    suspensionFault(plugin) ??
    queueingFault(plugin) ??
    callNameFault(plugin) ??
    asyncHookFault(plugin);
  if (fault) throw new StartupError(`${subject}: ${fault}`);
}

/** Mistakes with which a plugin still runs, each with the field and the fix. */
export function declarationWarningsOf(active: ActivePlugin): string[] {
  const { plugin } = active;
  const ofHooks = asyncHookWarnings(plugin).map((warning) => `plugin ${plugin.name}: ${warning}`);
  return [...ofHooks, ...unstoppableChildWarnings(active)];
}
