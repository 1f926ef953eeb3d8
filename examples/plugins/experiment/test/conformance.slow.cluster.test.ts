import { once } from 'node:events';
import { conformance } from '@coxswain/testkit/conformance';
import plugin from '../src/index.ts';
import { createTracker } from '../tracker.ts';

describe('with a tracker,', () => {
  const runs = new Map();
  const tracker = createTracker(runs);
  const experiment = {};
  before(async () => {
    await once(tracker.listen(0, '127.0.0.1'), 'listening');
    experiment.tracker = `http://127.0.0.1:${tracker.address().port}`;
  });
  after(() => tracker.close().closeAllConnections());

  conformance({
    plugin,
    sample: new URL('../example.yaml', import.meta.url),
    settings: { experiment },
    outside: ({ metadata }) => [...runs.values()].filter(({ namespace }) => namespace === metadata.namespace),
  });
});
