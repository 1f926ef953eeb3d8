import pLimit from 'p-limit';

type Scenarios = Record<string, () => Promise<unknown>>;

/** Enough to hide the waiting, and few enough that no scenario starves on two cores. */
const AT_ONCE = 8;

/** One test for each scenario. They spend their time waiting for Kubernetes, so they run side by side. */
export function concurrently(scenarios: Scenarios) {
  const outcomes = new Map();
  before(function () {
    const limit = pLimit(AT_ONCE);
    for (const { title } of this.test.parent.tests) {
      outcomes.set(title, limit(scenarios[title]));
      // Its own test reports a failure.
      outcomes.get(title).catch(() => undefined);
    }
  });
  for (const title of Object.keys(scenarios)) it(title, () => outcomes.get(title));
}

/** Each scenario once for each kind, which it takes as its argument. */
export function forKinds(kinds, scenarios: Record<string, (kind) => Promise<unknown>>): Scenarios {
  return Object.fromEntries(
    kinds.flatMap((kind) =>
      Object.entries(scenarios).map(([title, run]) => [`${kind.resource.kind} ${title}`, () => run(kind)]),
    ),
  );
}
