import { join } from 'node:path';
import { eventually, startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { RUN_LABEL } from '../../../packages/cli/test/support/kueue-kinds.ts';
import { keyOf, POOLS } from '../../../packages/cli/test/support/kueue-scene.ts';
import { TetheredProcess } from '../../../packages/testkit/src/control-plane/tethered-process.ts';
import { startKueue } from '../../support/kueue.ts';
import { conditionOf, History } from './support/history.ts';
import { UNLISTED } from './support/integrations.ts';
import { podSetPlugins, SCAFFOLD } from './support/pod-set-kinds.ts';
import { Queue } from './support/queue.ts';

const CLI = join(import.meta.dirname, '../../../packages/cli');
const COUNT = 200;
const DELETED_WHILE_RUNNING = 50;
/** Each phase takes hundreds, so that every kill falls in the middle of one. */
const WRITES_BEFORE_A_KILL = 25;
const PATIENCE = { timeoutMs: 300_000 };

/** A pool has quota for 100 CPUs. */
const onePodOf = (cpu: string) => (manifest) => {
  manifest.spec.replicas = 1;
  manifest.spec.template.spec.containers[0].resources = { requests: { cpu } };
};

function spawnOperator({ operatorKubeconfig, controlPlane }) {
  const args = [
    join(CLI, 'src/main.ts'),
    'run',
    `--kubeconfig=${operatorKubeconfig}`,
    `--plugin=${join(CLI, 'template/src/index.ts')}`,
    '--plugins=mykind',
    // So that workloads can be created while it is down.
    '--disable-webhooks=mykind',
    '--webhook-url=https://127.0.0.1:0',
    '--health-addr=127.0.0.1:0',
    '--leader-elect=false',
  ];
  const { directory } = controlPlane.layout;
  return new TetheredProcess(process.execPath, args, join(directory, 'operator.log'), { HOME: directory });
}

describe(`${COUNT} scaffolded workloads under the real Kueue`, () => {
  let cluster;
  let kueue;
  let operator;
  let history;

  before(async () => {
    cluster = await startCluster();
    await cluster.installCrds(podSetPlugins);
    kueue = await startKueue(cluster, UNLISTED);
  });
  after(async () => {
    history?.stop();
    await operator?.kill();
    await kueue?.stop();
    await cluster?.stop();
  });

  it('leave no Workload and no quota behind, with the operator killed ten times', async function () {
    this.timeout(1_200_000);
    // In strict order, no workload that was preempted gets back in before the one that preempted it.
    const spec = { queueingStrategy: 'StrictFIFO' };
    const { scene, queue } = await Queue.open(SCAFFOLD, { cluster, workers: COUNT, racks: {}, spec });
    const { namespace } = scene;
    history = await History.record(scene);
    const isLow = ({ metadata }) => metadata.labels[RUN_LABEL] !== 'high';
    const remove = ({ object }) =>
      cluster.client.delete(SCAFFOLD.resource, object.metadata, { propagation: 'Background' });
    const untilTrue = (type: string, count: number) =>
      eventually(() => {
        const found = history.latest().filter((workload) => conditionOf(workload, type)?.status === 'True');
        expect(found.length, type).to.equal(count);
      }, PATIENCE);
    const kill = async (times: number) => {
      for (let kills = 0; kills < times; kills++) {
        const due = cluster.writes({ namespace }).length + WRITES_BEFORE_A_KILL;
        await operator.ready(() => cluster.writes({ namespace }).length >= due);
        await operator.kill();
        operator = spawnOperator(cluster);
      }
    };

    const submit = (_, index) => scene.submit(`low-${index}`, { edit: onePodOf('500m') });
    const runs = await Promise.all(Array.from({ length: COUNT }, submit));
    operator = spawnOperator(cluster);
    await kill(3);
    await untilTrue('PodsReady', COUNT);

    const high = await queue.submitUrgent(onePodOf('100'));
    await kill(3);
    await untilTrue('Preempted', COUNT);
    await untilTrue('QuotaReserved', 1);
    await queue.reports(high, 'Admitted');
    const outstaying = (await cluster.nodes.livePods(namespace)).filter(isLow);
    expect(outstaying.length, 'pods without quota').to.equal(0);
    await untilTrue('PodsReady', 1);

    await queue.offer('spot', 'reserved');
    await kill(3);
    await untilTrue('PodsReady', COUNT + 1);
    const poolOf = (pod) => POOLS.filter((pool) => keyOf(pool) in pod.spec.nodeSelector).join();
    for (const run of runs)
      expect(run.podsSeen().map(poolOf), run.object.metadata.name).to.eql(['spot', 'reserved']);

    await Promise.all(runs.splice(0, DELETED_WHILE_RUNNING).map(remove));
    for (const run of [...runs, high]) cluster.nodes.keepFinishing(run.pods);
    await kill(1);
    await untilTrue('Finished', runs.length + 1);
    await queue.isFree();
    expect(history.latest(), 'one Workload each, from first to last').to.have.length(COUNT + 1);

    await Promise.all([...runs, high].map(remove));
    await eventually(async () => expect((await queue.workloads()).length).to.equal(0), PATIENCE);
    await queue.isFree();
    await cluster.nodes.running(namespace, 0);
  });
});
