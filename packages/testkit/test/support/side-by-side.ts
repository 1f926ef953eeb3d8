import pLimit from 'p-limit';

/** Enough to hide the waiting, and few enough that no scenario starves on two cores. */
const AT_ONCE = 16;

export type Scenarios<Scene> = Record<string, (scene: Scene) => Promise<unknown>>;

/**
 * Declares a test for each scenario, and gives each a scene of its own. They spend their time waiting for
 * Kubernetes, so they run side by side.
 */
export function sideBySide<Scene>(title: string, open: () => Promise<Scene>, scenarios: Scenarios<Scene>) {
  describe(title, () => {
    const titles = Object.keys(scenarios);
    const limit = pLimit(AT_ONCE);
    const runs = new Map();
    const start = (name: string) => {
      if (!runs.has(name))
        runs.set(
          name,
          limit(async () => scenarios[name](await open())),
        );
      return runs.get(name);
    };
    for (const [index, name] of titles.entries()) {
      it(name, () => {
        // A second test shows that no single one was picked. A later failure is reported by its own test.
        if (runs.size > 0) for (const later of titles.slice(index)) start(later).catch(() => undefined);
        return start(name);
      });
    }
    // A filter may have left some without a test, and the next suite may stop their operator.
    after(() => Promise.allSettled(runs.values()));
  });
}
