import type { Finding, Manifest, Resource } from '@coxswain/sdk';

export interface SchemaResult {
  /** As the API server would store it: with defaults, and without unknown fields, nulls or a status. */
  object: Manifest;
  /** Why a create with strict field validation would be refused. A `Warning` names a rule that was not checked. */
  findings: Finding[];
}

/** Changes an object in place, as a mutating webhook would. It is not yet known to be well formed. */
export type Mutation = (draft: Manifest) => void;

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
