import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import type { LiveJob, Scenarios } from '../support/live-job.ts';

const EXAMPLES = join(import.meta.dirname, '../../../../examples/mpijob');

const succeeds = (file: string) => async (live: LiveJob) => {
  const [job] = await live.cluster.apply(join(EXAMPLES, file), { namespace: live.namespace });
  await live.cluster.nodes.finish(live.role('launcher'));
  await live.until(plugin.resource, job!.metadata.name, ({ status }) =>
    expect(status?.replicaStatuses?.Launcher).to.deep.equal({ succeeded: 1 }),
  );
};

export const exampleScenarios: Scenarios = Object.fromEntries(
  readdirSync(EXAMPLES).map((file) => [`${file} runs to success`, succeeds(file)]),
);
