import { readFileSync } from 'node:fs';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { parse } from 'yaml';
import { LiveJob, useOperator } from './support/live-job.ts';
import { KINDS } from './support/objects.ts';

describe('the five kinds in one operator', () => {
  before(async () => (await sharedCluster()).nodes.add({ name: 'v1-five' }));
  const operator = useOperator(Object.keys(KINDS));

  it('each run to success, and share their counters', async () => {
    const live = await LiveJob.prepare();
    for (const kind of Object.keys(KINDS)) {
      await live.submit(kind === 'xgboostjob' ? { Master: 1, Worker: 1 } : { Worker: 2 }, kind, kind);
      await live.cluster.nodes.finish(live.namespace, { count: 2 });
      await live.until(live.resource, kind, ({ status }) => status?.conditions.at(-1).type === 'Succeeded');
    }
    // A count follows its status by a moment.
    await eventually(async () => {
      const counted = ['pytorch', 'tensorflow', 'xgboost', 'paddle', 'jax'].flatMap((name) => [
        `created ${name} 1`,
        `successful ${name} 1`,
      ]);
      expect(await operator.counts(live)).to.have.members(counted);
    });
  });

  it('run the example of the manual', async () => {
    const manual = readFileSync(new URL('../../../docs/kubeflow-v1.md', import.meta.url), 'utf8');
    const job = parse(/```yaml\n(apiVersion: kubeflow.*?)```/s.exec(manual)[1]);
    const live = await LiveJob.prepare();
    await live.cluster.client.create(live.resource, { ...job, metadata: live.ref('net') });
    await live.reaches('Running');
  });
});
