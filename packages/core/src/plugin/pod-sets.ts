import { dns1123LabelFault, isJsonObject } from '@coxswain/sdk';
import type { Observed, Plugin, PodSet, Workload } from '@coxswain/sdk';

const isCount = (value: unknown, least: number): boolean =>
  Number.isSafeInteger(value) && (value as number) >= least;

function faultOf({ name, count, template, finished = 0, minCount = 1 }: PodSet): string | undefined {
  const nameFault = typeof name === 'string' ? dns1123LabelFault(name) : 'is missing';
  if (nameFault) return `name: ${nameFault}`;
  if (!isCount(count, 0)) return 'count: must be a whole number that is not negative';
  if (!isCount(finished, 0)) return 'finished: must be a whole number that is not negative';
  if (!isCount(minCount, 1)) return 'minCount: must be a whole number above 0';
  return isJsonObject(template) ? undefined : 'template: must be a pod template';
}

/** The plugin's pod sets, held to its contract. `finished` and `minCount` are at most `count`. */
export function podSetsOf(plugin: Plugin, workload: Workload, observed: Observed): PodSet[] {
  const names = new Set<string>();
  return Array.from(plugin.podSets?.(workload, observed) ?? [], (set) => {
    const { name, count, finished = 0, minCount = count } = set;
    const fault = faultOf(set) ?? (names.has(name) ? 'name: is used twice' : undefined);
    if (fault) throw new Error(`its pod set ${JSON.stringify(name)}: ${fault}`);
    names.add(name);
    // Kueue subtracts finished pods from the full count, which says nothing about a set that it admitted in part.
    return minCount < count
      ? { ...set, finished: 0 }
      : { ...set, finished: Math.min(finished, count), minCount: undefined };
  });
}
