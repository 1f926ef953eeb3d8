import { CONTRACT_VERSION, getPath, isJsonObject } from '@coxswain/sdk';
import type { AnyPlugin, Plugin } from '@coxswain/sdk';
import { isSuspendable } from '@coxswain/sdk/internal';
import { StartupError } from '../base/errors.ts';
import { givenCrdFault, resourceFault } from './resource-faults.ts';
import { pluginShape } from './shape.ts';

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
  if (booleans.includes(field)) return undefined;
  const choice = booleans.length > 0 ? `, or choose from ${booleans.join(', ')}` : '';
  return `suspension.field: ${JSON.stringify(field)} is not a boolean in the schema; add it with schema.boolean()${choice}`;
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
  const fault =
    givenCrdFault(value) ??
    pluginShape(value, '') ??
    resourceFault(value as Plugin) ??
    suspensionFault(value as Plugin);
  if (fault) throw new StartupError(`${subject}: ${fault}`);
}
