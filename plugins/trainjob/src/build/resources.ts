import { canonicalQuantity, getKey, quantityToNumber } from '@coxswain/sdk';
import type { Container, ResourceRequirements } from '@coxswain/sdk';
import { upsertAll } from './upsert.ts';

export function mergeResources(
  base: ResourceRequirements = {},
  overrides: ResourceRequirements = {},
): ResourceRequirements {
  const merged = { ...base };
  for (const side of ['requests', 'limits'] as const) {
    const amounts = Object.entries({ ...base[side], ...overrides[side] });
    if (amounts.length === 0) continue;
    merged[side] = Object.fromEntries(amounts.map(([name, amount]) => [name, canonicalQuantity(amount)]));
  }
  if (overrides.claims?.length) merged.claims = upsertAll(merged.claims, overrides.claims, 'name');
  return merged;
}

/** Spells quantities as a Go client would, so that passing through one does not look like an edit. */
export function respellResources(container: Container): void {
  if (container.resources) container.resources = mergeResources(container.resources);
}

export function overrideResources(container: Container | undefined, overrides?: ResourceRequirements): void {
  if (container && overrides) container.resources = mergeResources(container.resources, overrides);
}

/** The request, else the limit, rounded up. */
export function amountOf({ requests, limits }: ResourceRequirements, name: string): number {
  const [request = 0, limit = 0] = [requests, limits].map((side) =>
    quantityToNumber(getKey(side, name) ?? 0),
  );
  return Math.ceil(request || limit);
}

/** A name such as `nvidia.com/gpu` counts devices. Beside one, a name such as `nvidia.com/gpumem` does not. */
export function gpusOf(resources: ResourceRequirements): number {
  const names = Object.keys({ ...resources.requests, ...resources.limits }).sort();
  const devices = names.filter((name) => /\/gpu$/i.test(name));
  const candidates = devices.length > 0 ? devices : names.filter((name) => /gpu/i.test(name));
  return candidates.map((name) => amountOf(resources, name)).find((amount) => amount > 0) ?? 0;
}
