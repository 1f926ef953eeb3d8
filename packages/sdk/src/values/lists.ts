/** A copy of the list in which `item` takes the place of those with its key, or else comes last. */
export function upsertBy<Item>(list: readonly Item[] | undefined, item: Item, key: keyof Item): Item[] {
  const all = list ?? [];
  const position = all.findIndex((other) => other[key] === item[key]);
  if (position < 0) return [...all, item];
  // A later duplicate would win over `item` in lists such as `env`.
  return all.filter((other) => other[key] !== item[key]).toSpliced(position, 0, item);
}
