import { join } from 'node:path';
import { trainingRuntimes, trainJobs } from '@coxswain/plugin-trainjob';
import { expect } from 'chai';
import { client, kueue, run, setting, until, untilCondition } from './support/cluster.ts';
import { expectSuccessOn, MPIRUN, onceHostsResolve } from './support/mpi.ts';
import { exec, logOf, readyPods } from './support/pods.ts';
import { expectPlacedOn, ON_DEMAND } from './support/pools.ts';
import { newNamespace } from './support/scenario.ts';
import { mpiRuntime, sshdOn, torchRuntime } from './support/workloads.ts';

const SDK_USER = join(import.meta.dirname, 'support/sdk_user.py');

// The ranks' data disagree, so they find this weight only if their gradients are averaged.
const learned = (rank: number) => `rank ${rank} of 2: weight 3.000`;

describe('A TrainJob that the Kubeflow SDK made', () => {
  it('runs PyTorch DDP on two nodes, is suspended and resumed, completes, and the SDK reads its logs', async () => {
    const namespace = await newNamespace('torch');
    const sdk = async (...args: string[]) =>
      (await run(setting('E2E_PYTHON'), SDK_USER, namespace, ...args)).trim();
    const midRun = async () => {
      const pods = await readyPods(namespace, 2);
      for (const [rank, pod] of pods.entries()) {
        await until(async () => expect(await logOf(pod)).to.include(learned(rank)));
      }
      return pods;
    };
    await client.create(trainingRuntimes, torchRuntime(namespace));

    const name = await sdk('train');
    const job = await client.get(trainJobs, { namespace, name });
    await midRun();
    expect(await sdk('status', name)).to.equal('Running');

    await kueue.evict(job);
    await untilCondition(trainJobs, job, 'Suspended');
    await readyPods(namespace, 0);

    await kueue.admit(job, ON_DEMAND);
    const resumed = await midRun();
    await expectPlacedOn(ON_DEMAND, resumed);

    await exec(resumed[0], 'touch', '/tmp/finish');
    await untilCondition(trainJobs, job, 'Complete');
    expect(await sdk('status', name)).to.equal('Complete');
    for (const rank of [0, 1]) {
      const log = await sdk('logs', name, `node-${rank}`);
      expect(log).to.include(learned(rank)).and.include(`rank ${rank} is done`);
    }
  });
});

describe('An MPI TrainJob', () => {
  async function expectRanksOnTwoPods(runtime: ReturnType<typeof mpiRuntime>, env: object[] = []) {
    await client.create(trainingRuntimes, runtime);
    const job = await client.create(trainJobs, {
      metadata: { namespace: runtime.metadata.namespace, name: 'sum' },
      spec: {
        runtimeRef: { kind: runtime.kind, name: runtime.metadata.name },
        trainer: { numNodes: 2, command: onceHostsResolve([...MPIRUN, 'allreduce']), env },
      },
    });
    // The hostfile lists the jobs in the runtime's order, but mpirun fills its own host first.
    await expectSuccessOn(['sum-launcher-0-0', 'sum-node-0-0'], trainJobs, job);
  }

  it('runs ranks on two pods as root under Open MPI 5', async () => {
    await expectRanksOnTwoPods(mpiRuntime(await newNamespace('mpi-root'), {}, {}, sshdOn(22)));
  });

  it('runs ranks on two pods as an ordinary user, on SSH port 2222, under Open MPI 5', async () => {
    const runtime = mpiRuntime(
      await newNamespace('mpi-user'),
      { sshAuthMountPath: '/home/mpi/.ssh' },
      { runAsUser: 1000, fsGroup: 1000 },
      sshdOn(2222, '-h', '/home/mpi/.ssh/id_rsa'),
    );
    await expectRanksOnTwoPods(runtime, [{ name: 'PRTE_MCA_plm_ssh_args', value: '-p 2222' }]);
  });
});
