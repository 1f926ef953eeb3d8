import type { Informer } from '@coxswain/kube';
import type { KubeObject } from '@coxswain/sdk';
import type { AuditedRequest } from '@coxswain/testkit';
import type { Figures } from './results.ts';

const AT_A_TIME = 8;

export async function eightAtATime<Item>(
  items: readonly Item[],
  task: (item: Item) => Promise<unknown>,
): Promise<void> {
  const remaining = items.values();
  const work = async (): Promise<void> => {
    for (const item of remaining) await task(item);
  };
  await Promise.all(Array.from({ length: AT_A_TIME }, work));
}

export function numbered(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix}-${index}`);
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The uids of the objects that pass a test, kept up to date, so that asking how many costs nothing. */
export function matching<T extends KubeObject>(
  informer: Informer<T>,
  test: (object: T) => boolean,
): ReadonlySet<string> {
  const uids = new Set<string>();
  informer.changes$.subscribe(({ type, object }) => {
    if (type !== 'deleted' && test(object)) uids.add(object.metadata.uid);
    else uids.delete(object.metadata.uid);
  });
  return uids;
}

/** Kept with the raw results, to show where the writes go. */
export function countByRequest(writes: readonly AuditedRequest[]): Figures {
  const counts: Figures = {};
  for (const { verb, resource, subresource, code } of writes) {
    const key = `${verb} ${resource}${subresource ? `/${subresource}` : ''} ${code}`;
    counts[key] = (counts[key] ?? 0) + 1;
  }
  return counts;
}
