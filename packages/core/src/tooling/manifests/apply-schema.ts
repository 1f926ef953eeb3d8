import type { Manifest, Resource } from '@coxswain/sdk';
import type { Mutation, SchemaResult } from './apply/create.ts';

/**
 * Does with a new object what the API server does by its CRD, with no cluster. `mutate` runs where mutating
 * webhooks do: after the defaults and before the checks, so it may supply a required field.
 */
export async function applySchema(
  resource: Resource,
  object: Manifest,
  mutate?: Mutation,
): Promise<SchemaResult> {
  // Loaded on demand, because the validators are large and a running operator never needs them.
  const { simulateCreate } = await import('./apply/create.ts');
  return simulateCreate(resource, object, mutate);
}
