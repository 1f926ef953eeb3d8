import { getKey, setKey } from '../json.ts';
import { addQuantities, canonicalQuantity, multiplyQuantity, quantityToNumber } from '../values/quantity.ts';
import type { Quantity } from '../values/quantity.ts';
import type { Container, PodSpec } from '../wire.ts';

/** Quantities by resource name. */
export type ResourceList = Record<string, string | number>;

/** The sum for each resource that any of the lists names. */
export function sumResources(lists: readonly ResourceList[]): ResourceList {
  return combine(lists, (left, right) => addQuantities(left, right));
}

/** What `count` pods need together, if each needs `list`. No pods need nothing. */
export function multiplyResources(list: ResourceList, count: number): ResourceList {
  if (count === 0) return {};
  return Object.fromEntries(
    Object.entries(list).map(([name, quantity]) => [name, multiplyQuantity(quantity, count)]),
  );
}

/** The requests of these containers together. A limit stands in for a missing request, as in a stored Pod. */
export function containerRequests(containers: readonly Container[] = []): ResourceList {
  return sumResources(containers.map(({ resources }) => ({ ...resources?.limits, ...resources?.requests })));
}

/**
 * What the scheduler reserves for a pod: its containers and sidecars, or its hungriest start-up step if
 * that is more. Pod-level requests replace that figure, and the overhead is added.
 */
export function effectivePodRequests(pod: Partial<PodSpec> = {}): ResourceList {
  const sidecars: ResourceList = {};
  const steps: ResourceList[] = [];
  for (const container of pod.initContainers ?? []) {
    // A step can raise the peak only of the resources that its own container names.
    const step = containerRequests([container]);
    for (const [name, own] of Object.entries(step)) {
      const total = addQuantities(getKey(sidecars, name) ?? 0, own);
      setKey<Quantity>(step, name, total);
      if (container.restartPolicy === 'Always') setKey<Quantity>(sidecars, name, total);
    }
    steps.push(step);
  }
  steps.push(sumResources([sidecars, containerRequests(pod.containers)]));
  const peak = combine(steps, (left, right) =>
    quantityToNumber(right) > quantityToNumber(left) ? right : left,
  );
  return sumResources([
    { ...pod.resources?.limits, ...peak, ...pod.resources?.requests },
    pod.overhead ?? {},
  ]);
}

function combine(
  lists: readonly ResourceList[],
  merge: (left: string, right: string) => string,
): ResourceList {
  const result: Record<string, string> = {};
  for (const [name, written] of lists.flatMap((list) => Object.entries(list))) {
    const quantity = canonicalQuantity(written);
    const earlier = getKey(result, name);
    setKey(result, name, earlier === undefined ? quantity : merge(earlier, quantity));
  }
  return result;
}
