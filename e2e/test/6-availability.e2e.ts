import { randomUUID, X509Certificate } from 'node:crypto';
import { jobSets } from '@coxswain/plugin-jobset';
import { trainingRuntimes, trainJobs } from '@coxswain/plugin-trainjob';
import { jobs, secrets } from '@coxswain/sdk';
import { expect } from 'chai';
import { admissionFailuresDuring } from './support/admission-stream.ts';
import { client, kueue, run, until, untilCondition } from './support/cluster.ts';
import { blockJobWrites } from './support/job-block.ts';
import { crash, leader, OPERATOR_NAMESPACE, replicas, servedCertificate } from './support/operator.ts';
import { lives, podsIn, readyPods } from './support/pods.ts';
import { expectMovedTo, ON_DEMAND, SPOT } from './support/pools.ts';
import { newNamespace } from './support/scenario.ts';
import {
  jobSet,
  mpiJob,
  mpiJobs,
  replicatedJob,
  sleepingTrainJob,
  torchRuntime,
} from './support/workloads.ts';

const SECRET = { namespace: OPERATOR_NAMESPACE, name: 'coxswain-webhook-cert' };

async function newestAuthority(): Promise<X509Certificate> {
  const { data } = await client.get(secrets, SECRET);
  return new X509Certificate(Buffer.from(data['ca.crt'], 'base64'));
}

describe('No workload pod restarts', () => {
  let namespace: string;
  let bystanders: string[];

  const runningWorkloads = () =>
    [
      [jobSets, jobSet(namespace, 'set', { replicatedJobs: [replicatedJob('main')] })],
      [mpiJobs, mpiJob(namespace, 'mpi', 'openmpi4', ['sleep', 'infinity'])],
      [trainJobs, sleepingTrainJob(namespace, 'train')],
    ] as const;

  beforeEach(async () => {
    namespace = await newNamespace('bystanders');
    await client.create(trainingRuntimes, torchRuntime(namespace));
    for (const [kind, manifest] of runningWorkloads()) await client.create(kind, manifest);
    bystanders = lives(await readyPods(namespace, 5));
  });

  /** Queues are first in, first out: a leader that has dealt with a new workload has met the older ones. */
  async function expectBystandersUntouched(): Promise<void> {
    for (const [kind, manifest] of runningWorkloads()) {
      const suspension = kind === mpiJobs ? { runPolicy: { suspend: true } } : { suspend: true };
      const metadata = { namespace, name: `later-${manifest.metadata.name}` };
      const later = await client.create(kind, {
        ...manifest,
        metadata,
        spec: { ...manifest.spec, ...suspension },
      });
      await untilCondition(kind, later, 'Suspended');
    }
    expect(lives(await podsIn(namespace))).to.eql(bystanders);
  }

  it('when the leader is killed in the middle of a resume', async () => {
    const moving = await newNamespace('resume');
    const replicatedJobs = [replicatedJob('early'), replicatedJob('late')];
    const set = await client.create(jobSets, jobSet(moving, 'set', { suspend: true, replicatedJobs }));
    await kueue.admit(set, SPOT);
    const first = await readyPods(moving, 2);
    await kueue.evict(set);
    await readyPods(moving, 0);

    const killed = await leader();
    const unblock = await blockJobWrites({ namespace: moving, name: 'set-late-0' });
    let early: string[];
    try {
      await kueue.admit(set, ON_DEMAND);
      early = lives(await readyPods(moving, 1));
      await crash(killed.pod);
      await until(async () => {
        const [{ status }]: any = (await podsIn(OPERATOR_NAMESPACE)).filter(
          ({ metadata }) => metadata.uid === killed.pod.metadata.uid,
        );
        const { lastState, state } = status.containerStatuses[0];
        const { containerID } = (killed.pod.status as any).containerStatuses[0];
        expect(state.terminated ?? lastState.terminated).to.include({ exitCode: 137, containerID });
      });
      expect((await client.get(jobs, { namespace: moving, name: 'set-late-0' })).spec.suspend).to.equal(true);
    } finally {
      await unblock();
    }

    const resumed = await readyPods(moving, 2);
    await expectMovedTo(ON_DEMAND, resumed, first);
    expect((await leader()).identity).not.to.equal(killed.identity);
    await expectBystandersUntouched();
    expect(lives(await readyPods(moving, 2))).to.include.members(early);
  });

  it('when the certificate authority is rotated, and no admission request fails', async () => {
    const before = await newestAuthority();

    const failures = await admissionFailuresDuring(namespace, async () => {
      await run('kubectl', 'delete', 'secret', SECRET.name, `--namespace=${SECRET.namespace}`);
      const authority = await until(newestAuthority);
      expect(authority.fingerprint256).not.to.equal(before.fingerprint256);
      for (const replica of await replicas()) {
        await until(async () =>
          new X509Certificate(await servedCertificate(replica)).verify(authority.publicKey),
        );
      }
    });

    expect(failures).to.eql([]);
    await expectBystandersUntouched();
  });

  it('when helm upgrade replaces every replica, and no admission request fails', async () => {
    const marker = randomUUID();

    const failures = await admissionFailuresDuring(namespace, async () => {
      const options = ['--reuse-values', '--wait', `--set-string=podAnnotations.upgrade=${marker}`];
      await run(
        'helm',
        'upgrade',
        'coxswain',
        'deploy/chart',
        `--namespace=${OPERATOR_NAMESPACE}`,
        ...options,
      );
      await until(async () => {
        expect((await replicas()).map(({ metadata }) => metadata.annotations?.upgrade)).to.eql([
          marker,
          marker,
        ]);
      });
    });

    expect(failures).to.eql([]);
    await expectBystandersUntouched();
  });
});
