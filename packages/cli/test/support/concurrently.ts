type Scenarios = Record<string, () => Promise<unknown>>;

/** Enough to hide the waiting, and few enough that no scenario starves on two cores. */
const AT_ONCE = 8;

/** One test for each scenario. They spend their time waiting for Kubernetes, so they run side by side. */
export function concurrently(scenarios: Scenarios) {
  const outcomes = new Map();
  before(function () {
    const waiting = this.test.parent.tests.map(({ title }) => title);
    for (const title of waiting) {
      outcomes.set(title, Promise.withResolvers());
      // Its own test reports a failure.
      outcomes.get(title).promise.catch(() => undefined);
    }
    const work = async () => {
      for (let title; (title = waiting.shift());) {
        await scenarios[title]().then(outcomes.get(title).resolve, outcomes.get(title).reject);
      }
    };
    for (let worker = 0; worker < AT_ONCE; worker++) void work();
  });
  for (const title of Object.keys(scenarios)) it(title, () => outcomes.get(title).promise);
}

/** Each scenario once for each kind, which it takes as its argument. */
export function forKinds(kinds, scenarios: Record<string, (kind) => Promise<unknown>>): Scenarios {
  return Object.fromEntries(
    kinds.flatMap((kind) =>
      Object.entries(scenarios).map(([title, run]) => [`${kind.resource.kind} ${title}`, () => run(kind)]),
    ),
  );
}
