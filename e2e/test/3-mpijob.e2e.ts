import type { Pod } from '@coxswain/sdk';
import { expect } from 'chai';
import { client, kueue, until, untilCondition } from './support/cluster.ts';
import { exec, logOf, podsIn, readyPods } from './support/pods.ts';
import { expectPlacedOn, ON_DEMAND, SPOT } from './support/pools.ts';
import { newNamespace } from './support/scenario.ts';
import { mpiJob, mpiJobs } from './support/workloads.ts';

// No hostfile and no number of ranks: the launcher has only what the operator gave it.
const MPIRUN = 'mpirun --allow-run-as-root --bind-to none --mca mpi_yield_when_idle 1 allreduce'.split(' ');

// MPICH's workers call the launcher back by name, and try only once.
const MPIEXEC = [
  'bash',
  '-c',
  'until [[ $( (: </dev/tcp/$HOSTNAME.sum/1) 2>&1) == *refused* ]]; do sleep 1; done; exec mpiexec allreduce',
];

const LAUNCHER = { 'training.kubeflow.org/job-role': 'launcher' };

async function expectAllReduceOnWorkers(launcher: Pod): Promise<void> {
  expect((await logOf(launcher)).match(/^rank .*/gm)).to.have.members([
    'rank 0 of 4 on sum-worker-0: sum 10',
    'rank 1 of 4 on sum-worker-0: sum 10',
    'rank 2 of 4 on sum-worker-1: sum 10',
    'rank 3 of 4 on sum-worker-1: sum 10',
  ]);
}

describe('An MPIJob', () => {
  for (const [title, imageName, command, mpiImplementation] of [
    ['Open MPI 4', 'openmpi4', MPIRUN, 'OpenMPI'],
    ['Open MPI 5', 'openmpi5', MPIRUN, 'OpenMPI'],
    ['MPICH', 'mpich', MPIEXEC, 'MPICH'],
  ] as const) {
    it(`runs an all-reduce with ranks on two workers under ${title}`, async () => {
      const namespace = await newNamespace(imageName);
      const job = await client.create(
        mpiJobs,
        mpiJob(namespace, 'sum', imageName, command, { mpiImplementation }),
      );

      await untilCondition(mpiJobs, job, 'Succeeded');

      const [launcher] = await podsIn(namespace, LAUNCHER);
      await expectAllReduceOnWorkers(launcher);
    });
  }

  it('is suspended in mid-run on spot nodes, resumes on on-demand nodes, and succeeds', async () => {
    const namespace = await newNamespace('mpi-resume');
    const job = await client.create(
      mpiJobs,
      mpiJob(namespace, 'sum', 'openmpi5', [...MPIRUN, '/tmp/finish'], {
        runPolicy: { suspend: true, cleanPodPolicy: 'Running' },
      }),
    );
    const midRun = async () => {
      const pods = await readyPods(namespace, 3);
      await until(() => expectAllReduceOnWorkers(pods[0]));
      return pods;
    };

    await kueue.admit(job, SPOT);
    await expectPlacedOn(SPOT, await midRun());

    await kueue.evict(job);
    await untilCondition(mpiJobs, job, 'Suspended');
    await readyPods(namespace, 0);

    await kueue.admit(job, ON_DEMAND);
    const resumed = await midRun();
    await expectPlacedOn(ON_DEMAND, resumed);

    await exec(resumed[1], 'touch', '/tmp/finish');
    await untilCondition(mpiJobs, job, 'Succeeded');
    await readyPods(namespace, 0);
  });
});
