/** Requests in flight for one workload. The client allows several times as many, so a large one delays no other. */
export const WIDTH = 12;

export interface ParallelOptions {
  /** Begin with one task, and allow one more for each that succeeds. */
  slowStart?: boolean;
  /** Starts no further task after this many have failed in a row. Default: every task runs. */
  giveUpAfter?: number;
  /** How many may run at once. It is asked whenever one ends, and must give at least 1. */
  width?: (() => number) | undefined;
}

/** Runs `task`, which says whether it succeeded and never rejects, for each item. */
export function inParallel<Item>(
  items: readonly Item[],
  task: (item: Item) => Promise<boolean>,
  { slowStart = false, giveUpAfter = Infinity, width = () => WIDTH }: ParallelOptions = {},
): Promise<void> {
  let [started, running, failuresInARow] = [0, 0, 0];
  let allowed = slowStart ? 1 : Infinity;
  return new Promise((resolve, reject) => {
    const fill = (): void => {
      const most = Math.min(allowed, width());
      while (running < most && started < items.length && failuresInARow < giveUpAfter) {
        running++;
        task(items[started++] as Item).then(noteEnd, reject);
      }
      if (running === 0) resolve();
    };
    const noteEnd = (hasSucceeded: boolean): void => {
      running--;
      failuresInARow = hasSucceeded ? 0 : failuresInARow + 1;
      if (hasSucceeded) allowed++;
      fill();
    };
    fill();
  });
}
