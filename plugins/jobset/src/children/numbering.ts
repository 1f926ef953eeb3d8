import { groupOf, replicasOf, totalReplicas } from '../entries.ts';
import type { ReplicatedJob } from '../resource.ts';

/** Where an entry's Jobs stand among those of the whole JobSet, and among those of its group. */
export type Numbering = Record<'global' | 'group', { first: number; total: number }>;

export function* numberEntries<Item extends { entry: ReplicatedJob }>(
  items: readonly Item[],
): Iterable<[Item, Numbering]> {
  const entries = items.map(({ entry }) => entry);
  const total = totalReplicas(entries);
  const groupTotals = new Map<string, number>();
  for (const entry of entries) {
    groupTotals.set(groupOf(entry), (groupTotals.get(groupOf(entry)) ?? 0) + replicasOf(entry));
  }

  let first = 0;
  const nextInGroup = new Map<string, number>();
  for (const item of items) {
    const name = groupOf(item.entry);
    const group = { first: nextInGroup.get(name) ?? 0, total: groupTotals.get(name) ?? 0 };
    yield [item, { global: { first, total }, group }];
    first += replicasOf(item.entry);
    nextInGroup.set(name, group.first + replicasOf(item.entry));
  }
}
