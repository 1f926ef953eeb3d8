import { priorityClasses } from '../built-in-kinds.ts';
import { defineLookup } from '../lookup.ts';
import type { Lookup, Reader } from '../lookup.ts';
import type { PriorityClass } from '../wire.ts';
import { multiplyResources, sumResources } from './resource-sums.ts';
import type { ResourceList } from './resource-sums.ts';

/** The look-up that `gangResources` uses. List it in `reads`. */
export const gangPriorities: Lookup<PriorityClass> = defineLookup({
  kind: priorityClasses,
  trim: ({ value }) => ({ value }),
});

/** What the first `members` pods need together, by falling priority. On a tie, the earlier set comes first. */
export function gangResources(
  members: number,
  sets: readonly { count: number; requests: ResourceList; priorityClassName?: string | undefined }[],
  reader: Reader,
): ResourceList {
  const priorityOf = ({ priorityClassName: name }: (typeof sets)[number]): number =>
    name ? (reader.get(gangPriorities, name)?.value ?? 0) : 0;
  let left = Math.max(members, 0);
  const needs: ResourceList[] = [];
  for (const { count, requests } of sets.toSorted((a, b) => priorityOf(b) - priorityOf(a))) {
    const taken = Math.min(count, left);
    needs.push(multiplyResources(requests, taken));
    left -= taken;
  }
  return sumResources(needs);
}
