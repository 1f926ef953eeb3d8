import { randomUUID } from 'node:crypto';
import { jobSets } from '@coxswain/plugin-jobset';
import { configMaps, secrets } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { trainingRuntimes, trainJobs } from '../../src/index.ts';
import { containerIn, mpiJobs, runtime, trainerJob } from '../support/fixtures.ts';

const SNAPSHOT = 'tj-runtime-snapshot';
const MPI = { mlPolicy: { mpi: {} }, jobs: mpiJobs() };

export function changeImage(s, image) {
  const { template } = runtime({ jobs: [trainerJob({ container: { image } })] }).spec;
  return s.patch(trainingRuntimes, 'base', { spec: { template } });
}

export const childrenScenarios = {
  async 'are built from the snapshot after the runtime is edited, and resume after it is deleted'(s) {
    await s.submit({ suspend: true });
    await s.jobSet();
    await changeImage(s, 'edited');
    const uid = await s.remove(jobSets);
    expect(containerIn(await s.jobSet(({ metadata }) => metadata.uid !== uid)).image).to.equal('runtime');
    await s.remove(trainingRuntimes, 'base');
    await s.edit({ suspend: false });
    expect((await s.running(1))[0].spec.containers[0].image).to.equal('runtime');
  },

  async 'get a new snapshot when it is deleted, and none over one that is broken'(s) {
    const trainJob = await s.submit({ suspend: true });
    await s.jobSet();
    await s.patch(configMaps, SNAPSHOT, { data: { runtime: '{' } });
    expect(await s.warning(trainJob, SNAPSHOT))
      .to.deep.include({
        type: 'Warning',
        reason: 'TrainJobResourcesCreationFailed',
        action: 'Reconciling',
        reportingComponent: 'trainer-trainjob-controller',
      })
      .and.have.property('firstTimestamp')
      .that.is.a('string');
    expect((await s.get(configMaps, SNAPSHOT)).data).to.eql({ runtime: '{' });
    await s.conditions('Suspended=True Suspended');
    await changeImage(s, 'edited');
    // Runtimes come by another watch than ConfigMaps, and only a new TrainJob shows what it has brought.
    await eventually(async () => {
      const { metadata } = await s.addTrainJob({ suspend: true }, `probe-${randomUUID().slice(0, 8)}`);
      const { data } = await s.until(configMaps, `${metadata.name}-runtime-snapshot`);
      return data.runtime.includes('edited');
    });
    await s.remove(configMaps, SNAPSHOT);
    await s.until(configMaps, SNAPSHOT, ({ data }) => data.runtime.includes('edited'));
  },

  async "wait while another's ConfigMap has the snapshot's name"(s) {
    await s.create(configMaps, { metadata: { name: SNAPSHOT }, data: { theirs: 'x' } });
    await s.warning(await s.submit({ suspend: true }), SNAPSHOT);
    expect(await s.get(jobSets)).to.equal(undefined);
    expect((await s.get(configMaps, SNAPSHOT)).data).to.eql({ theirs: 'x' });
  },

  async "leave another's JobSet of that name alone, even at the deadline"(s) {
    const spec = { suspend: true, replicatedJobs: [trainerJob()] };
    const theirs = await s.create(jobSets, { metadata: { name: 'tj' }, spec });
    await s.warning(await s.submit(), 'JobSet tj');
    await s.edit({ activeDeadlineSeconds: 1 });
    const { status } = await s.conditions('Failed=True DeadlineExceeded');
    expect(status).not.to.have.property('jobsStatus');
    const { metadata } = await s.get(jobSets);
    expect(metadata)
      .to.include({ uid: theirs.metadata.uid, generation: 1 })
      .and.not.have.property('deletionTimestamp');
  },

  async 'are reported in a short Event when JobSet admission refuses them'(s) {
    await s.addRuntime();
    const { reason, message } = await s.warning(
      await s.addTrainJob({}, 'a'.repeat(60)),
      'Cannot create JobSet',
    );
    expect([reason, message.length < 1024]).to.eql(['TrainJobResourcesCreationFailed', true]);
  },

  async 'include a hostfile that is repaired, and keys that are made again, until the TrainJob is deleted'(
    s,
  ) {
    await s.submit({ suspend: true, trainer: { numNodes: 2 } }, MPI);
    await s.jobSet();
    await s.patch(configMaps, 'tj-mpi-hostfile', { data: { hostfile: 'other' } });
    await s.until(configMaps, 'tj-mpi-hostfile', ({ data }) =>
      data.hostfile.startsWith('tj-node-0-0.tj slots=1\n'),
    );
    const { data: first } = await s.get(secrets, 'tj-mpi-ssh-auth');
    await s.remove(secrets, 'tj-mpi-ssh-auth');
    await s.until(secrets, 'tj-mpi-ssh-auth', ({ data }) => expect(data).not.to.eql(first));

    await s.kubectl('delete', 'trainjob', 'tj', '--cascade=foreground');
    await eventually(async () => !(await s.get(jobSets)) && !(await s.get(secrets, 'tj-mpi-ssh-auth')));
    expect(s.writes({ verb: 'create', resource: 'jobsets', code: 201 })).to.have.length(1);
  },

  async 'include no new SSH keys when a Secret of that name is there already'(s) {
    const metadata = { name: 'tj-mpi-ssh-auth' };
    const theirs = await s.create(secrets, { metadata, stringData: { 'ssh-privatekey': 'mine' } });
    await s.submit({ suspend: true }, MPI);
    await s.jobSet();
    expect(await s.get(secrets, metadata.name)).to.eql(theirs);
  },

  async 'include a Flux certificate that is random, unless one is there already'(s) {
    await s.create(secrets, { metadata: { name: 'own-flux-curve' }, stringData: { 'curve.cert': 'mine' } });
    await s.submit({ suspend: true }, { mlPolicy: { flux: {} } });
    await s.addTrainJob({ suspend: true }, 'own');
    await s.until(jobSets, 'own');
    expect(atob((await s.get(secrets, 'own-flux-curve')).data['curve.cert'])).to.equal('mine');
    const { data: first } = await s.until(secrets, 'tj-flux-curve');
    await s.remove(secrets, 'tj-flux-curve');
    await s.until(secrets, 'tj-flux-curve', ({ data }) => expect(data).not.to.eql(first));
  },

  async 'are not made under MultiKueue, nor is any status or Event'(s) {
    const remote = await s.submit({ suspend: true, managedBy: 'kueue.x-k8s.io/multikueue' });
    // The watch delivers in order, so this one's status proves that the operator has seen the first.
    await s.addTrainJob({ suspend: true }, 'local');
    await s.until(trainJobs, 'local', ({ status }) => status?.jobsStatus !== undefined);
    expect([await s.get(configMaps, SNAPSHOT), await s.get(jobSets)]).to.eql([undefined, undefined]);
    expect(await s.get(trainJobs)).not.to.have.property('status');
    expect(await s.cluster.events(remote)).to.eql([]);
  },
};
