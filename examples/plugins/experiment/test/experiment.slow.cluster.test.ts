import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { findCondition } from '@coxswain/sdk';
import { eventually, startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { scratchFile } from '../../../../hack/test/support/deploy-tools.ts';
import { startOperatorProcess } from '../../../../packages/cli/test/soak/operator-process.ts';
import { crdsApplied } from '../../../../packages/testkit/src/crds.ts';
import plugin from '../src/index.ts';
import { createTracker } from '../tracker.ts';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));
const v1alpha1 = { ...plugin.resource, version: 'v1alpha1' };

describe('an Experiment, under the shipped command', function () {
  this.timeout(600_000);
  const runs = new Map();
  const tracker = createTracker(runs);
  /** While the tracker is down, the times at which it was asked. */
  let refusals;
  let cluster, operator;

  before(async () => {
    tracker.prependListener('connection', (socket) => refusals?.push(performance.now()) && socket.destroy());
    await once(tracker.listen(0, '127.0.0.1'), 'listening');
    cluster = await startCluster();
    await cluster.nodes.add({ name: 'node' });
    await cluster.installCrds([plugin]);
    const config = {
      apiVersion: 'config.coxswain.dev/v1alpha1',
      kind: 'Configuration',
      settings: { experiment: { tracker: `http://127.0.0.1:${tracker.address().port}` } },
    };
    const flags = [
      `--plugin=${path('..')}`,
      '--plugins=experiment',
      `--config=${scratchFile(JSON.stringify(config))}`,
    ];
    operator = await startOperatorProcess(cluster, { flags });
    await crdsApplied(cluster.client);
  });
  after(async () => {
    await operator?.kill();
    await cluster?.stop();
    tracker.close();
  });

  function takeTrackerDown() {
    refusals = [];
    tracker.closeAllConnections();
  }
  async function submit() {
    const [created] = await cluster.apply(path('../example.yaml'), {
      namespace: await cluster.createNamespace(),
    });
    const stored = (kind = plugin.resource) => cluster.client.get(kind, created.metadata);
    return {
      ...created.metadata,
      created,
      stored,
      until: (check) => eventually(async () => check(await stored())),
    };
  }

  it('waits for its run, gets its score, and is served in both versions', async () => {
    takeTrackerDown();
    const { namespace, stored, until } = await submit();
    await until(({ status }) =>
      expect(findCondition(status.conditions, 'Tracked')).to.include({
        status: 'False',
        reason: 'ActionFailed',
      }),
    );
    expect(cluster.nodes.seen(namespace)).to.eql([]);
    refusals = undefined;

    const [pod] = await cluster.nodes.running(namespace, 1);
    const url = pod.spec.containers[0].env.find(({ name }) => name === 'TRACKER_RUN').value;
    await fetch(url, { method: 'POST', body: '{"score": 0.5}' });
    await cluster.nodes.finish(namespace);
    await until(({ status }) => expect(status.result).to.eql({ score: 0.5 }));
    const { spec, status } = await stored(v1alpha1);
    expect([spec.params, status.result]).to.eql([{ LEARNING_RATE: '0.01' }, { score: 0.5 }]);
  });

  it('deregisters although the tracker is down for a minute and the operator is killed', async () => {
    const { namespace, created, stored, until } = await submit();
    await cluster.nodes.running(namespace, 1);
    const { run } = (await stored()).status;
    takeTrackerDown();
    await cluster.client.delete(plugin.resource, created.metadata, { propagation: 'Background' });
    await cluster.nodes.running(namespace, 0);
    await eventually(async () =>
      (await cluster.events(created)).some(({ reason }) => reason === 'FinalizeFailed'),
    );

    await operator.kill();
    await operator.start();
    await eventually(() => refusals.at(-1) - refusals[0] >= 60_000, { timeoutMs: 300_000 });
    expect([runs.has(run), (await stored()).metadata.name]).to.eql([true, 'baseline']);
    refusals = undefined;
    await until((experiment) => experiment === undefined);
    expect(runs.has(run)).to.equal(false);
  });
});
