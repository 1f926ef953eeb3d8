/** Requests in flight for one workload. The client allows several times as many, so a large one delays no other. */
const WIDTH = 12;

export interface ParallelOptions {
  /** Begin with one task, and allow one more for each that succeeds. */
  slowStart?: boolean;
  /** Starts no further task after this many have failed in a row. Default: every task runs. */
  giveUpAfter?: number;
}

/** Runs `task`, which says whether it succeeded and never rejects, for each item. */
export async function inParallel<Item>(
  items: readonly Item[],
  task: (item: Item) => Promise<boolean>,
  { slowStart = false, giveUpAfter = Infinity }: ParallelOptions = {},
): Promise<void> {
  const remaining = items.values();
  const workers: Promise<void>[] = [];
  let failuresInARow = 0;
  const work = async (): Promise<void> => {
    for (const item of remaining) {
      if (failuresInARow >= giveUpAfter) return;
      failuresInARow = (await task(item)) ? 0 : failuresInARow + 1;
      if (failuresInARow === 0 && workers.length < WIDTH) workers.push(work());
    }
  };
  const initial = Math.min(slowStart ? 1 : WIDTH, items.length);
  while (workers.length < initial) workers.push(work());
  // The list grows while it is walked.
  for (const worker of workers) await worker;
}
