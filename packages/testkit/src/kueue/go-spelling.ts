import { canonicalQuantity, clone, isJsonObject, type KubeObject } from '@coxswain/sdk';
import { trainJobIntegration } from './integrations.ts';

type Fields = Record<string, unknown>;

/**
 * A copy as Kueue writes it after reading it into Go types: quantities are canonical, and structures that Go
 * cannot leave out are empty. The meaning is the same, so an operator must neither refuse it nor act on it.
 */
export function spelledAsGo<T extends KubeObject>(workload: T): T {
  const copy = clone(workload);
  // The templates in a TrainJob are patches, in which everything can be left out.
  const hasWholeTemplates = workload.kind !== trainJobIntegration.kind;
  visit((copy as { spec?: unknown }).spec, 'spec', (key, fields) => {
    if (key === 'limits' || key === 'requests') {
      for (const [name, amount] of Object.entries(fields)) fields[name] = canonicalQuantity(String(amount));
    }
    if (!hasWholeTemplates) return;
    if (key === 'template') fields.metadata ??= {};
    if (key === 'containers' || key === 'initContainers') fields.resources ??= {};
  });
  return copy;
}

/** The items of a list are visited under the key of the list. */
function visit(value: unknown, key: string, edit: (key: string, fields: Fields) => void): void {
  if (Array.isArray(value)) {
    for (const item of value) visit(item, key, edit);
  } else if (isJsonObject(value)) {
    edit(key, value);
    for (const [inner, field] of Object.entries(value)) visit(field, inner, edit);
  }
}
