import { clone } from '@coxswain/sdk';
import { expect } from 'chai';
import { launcher, launcherPod, mpiJob, running, template, terminating, worker } from '../support/objects.ts';
import { at, pass, suspended, type World } from '../support/table.ts';

const CREATED = 'Created=True MPIJobCreated';
const RUNNING = 'Running=True MPIJobRunning';
const STOPPED = 'Running=False MPIJobSuspended';
const RESUMED = 'Suspended=False MPIJobResumed';
const allUp = { children: [launcher(), worker(0), worker(1)], objects: [launcherPod()] };
const invalid = (message: string): World => ({
  problems: [{ type: 'blocked', reason: 'ValidationError', message }],
});

describe("an MPIJob's progress", () => {
  it('starts with Created, a start time and empty worker counts', () => {
    const { status, conditions, announced } = pass(mpiJob({ worker: null }), 1);
    expect(conditions).to.deep.equal([CREATED]);
    expect(status).to.have.all.keys('conditions', 'startTime', 'replicaStatuses');
    expect(status).to.deep.include({ startTime: at(1), replicaStatuses: { Worker: {} } });
    expect(announced).to.deep.equal(['Normal MPIJobCreated', 'mpi_operator_jobs_created_total']);
  });

  it('changes and announces nothing while nothing happens', () => {
    const first = pass(mpiJob(), 1, allUp);
    expect(pass(first.job, 2, allUp)).to.deep.include({ status: first.status, announced: [] });
  });

  it('moves each changed condition to the end through suspend and resume, with one Event a step', () => {
    const queued = pass(suspended(mpiJob()), 1);
    expect(queued.conditions).to.deep.equal([CREATED, 'Suspended=True MPIJobSuspended', STOPPED]);
    expect(queued.status).not.to.have.property('startTime');
    const admitted = pass(suspended(queued.job, false), 2);
    expect(admitted.conditions).to.deep.equal([CREATED, STOPPED, RESUMED]);
    const started = pass(admitted.job, 3, allUp);
    expect(started.conditions).to.deep.equal([CREATED, RESUMED, RUNNING]);
    expect(started.status.conditions[2]).to.include({ lastUpdateTime: at(3), lastTransitionTime: at(3) });
    const evicted = pass(suspended(started.job), 4, allUp);
    expect(evicted.conditions).to.deep.equal(queued.conditions);
    const readmitted = pass(suspended(evicted.job, false), 5);

    const later = [admitted, started, evicted, readmitted];
    expect(later.map(({ status }) => status.startTime)).to.deep.equal([at(2), at(2), at(2), at(5)]);
    expect(later.map(({ announced }) => announced)).to.deep.equal(
      ['Resumed', 'Running', 'Suspended', 'Resumed'].map((step) => [`Normal MPIJob${step}`]),
    );
  });

  it('keeps the transition time of a condition whose reason alone changes', () => {
    const conditions = [
      { type: 'Created', status: 'True' as const, reason: 'Other', lastTransitionTime: at(1) },
    ];
    const { status } = pass({ ...mpiJob(), status: { conditions } }, 2);
    expect(status.conditions[0]).to.include({ lastTransitionTime: at(1), lastUpdateTime: at(2) });
  });

  const notYet: Record<string, World> = {
    'a worker is pending': { children: [launcher(), worker(0), worker(1, { phase: 'Pending' })] },
    'a worker is terminating': { children: [launcher(), worker(0), worker(1, running, terminating)] },
    'the launcher is still suspended': { children: [launcher({}, { suspend: true }), worker(0), worker(1)] },
    "the launcher's pod is pending": { objects: [launcherPod({ phase: 'Pending' })] },
    "the launcher's pod is terminating": { objects: [launcherPod(running, terminating)] },
    "the launcher pod is another Job's": { objects: [launcherPod(running, { ownerReferences: [] })] },
  };
  for (const [name, world] of Object.entries(notYet)) {
    it(`is not Running while ${name}`, () => {
      expect(pass(mpiJob(), 1, { ...allUp, ...world }).conditions).to.deep.equal([CREATED]);
    });
  }

  it('is not Running while a worker that has gone is made again, but is while the job grows', () => {
    const { job } = pass(mpiJob(), 1, allUp);
    const pending = { phase: 'Pending' };
    const remade = { ...allUp, children: [launcher(), worker(0), worker(1, pending)] };
    expect(pass(job, 2, remade).conditions).to.deep.equal([CREATED, 'Running=False MPIJobRunning']);
    const grown = clone(job);
    grown.spec.mpiReplicaSpecs.Worker.replicas = 3;
    const growing = { ...allUp, children: [...allUp.children, worker(2, pending)] };
    expect(pass(grown, 2, growing).conditions).to.deep.equal([CREATED, RUNNING]);
  });

  it('is not Running once a pod has failed', () => {
    const children = [
      launcher({ failed: 1 }),
      worker(0, { phase: 'Failed' }),
      worker(1, { phase: 'Succeeded' }),
    ];
    const world = { children, objects: [launcherPod({ phase: 'Failed' })] };
    const { conditions, status } = pass(pass(mpiJob(), 1, allUp).job, 2, world);
    expect(conditions).to.deep.equal([CREATED, 'Running=False MPIJobRunning']);
    expect(status.replicaStatuses).to.deep.equal({
      Launcher: { failed: 1 },
      Worker: { succeeded: 1, failed: 1 },
    });
  });

  it('counts running pods, but no surplus worker', () => {
    const { status } = pass(mpiJob(), 1, { ...allUp, children: [...allUp.children, worker(2)] });
    expect(status.replicaStatuses).to.deep.equal({ Launcher: { active: 1 }, Worker: { active: 2 } });
  });

  it('counts the workers of a suspended job only until their deletion has begun', () => {
    const countsOf = (...children: ReturnType<typeof worker>[]) =>
      pass(suspended(mpiJob()), 1, { children }).status.replicaStatuses.Worker;
    expect(countsOf(worker(0), worker(1, running, terminating))).to.deep.equal({ active: 1 });
    expect(countsOf(worker(0, { phase: 'Failed' }), worker(1, running, terminating))).to.deep.equal({});
  });

  it('counts the launcher of a suspended job only until the deletion of its pod has begun', () => {
    const countsOf = (pod: ReturnType<typeof launcherPod>) =>
      pass(suspended(mpiJob()), 1, { children: [launcher()], objects: [pod] }).status.replicaStatuses
        .Launcher;
    expect(countsOf(launcherPod(running))).to.deep.equal({ active: 1 });
    expect(countsOf(launcherPod(running, terminating))).to.deep.equal({});
  });

  it('shows what is wrong with a new job until it is corrected', () => {
    const refused = pass(pass(mpiJob(), 1, invalid('two faults')).job, 2, invalid('one fault'));
    expect(refused).to.deep.include({ conditions: ['Created=False ValidationError'], announced: [] });
    expect(refused.status.conditions[0].message).to.equal('one fault');
    expect(refused.status).not.to.have.property('startTime');
    const corrected = pass(refused.job, 3);
    expect(corrected.conditions).to.deep.equal([CREATED]);
    expect(corrected.announced).to.include('mpi_operator_jobs_created_total');
  });

  it('stays Created when a later edit breaks the spec', () => {
    const broken = { ...pass(mpiJob(), 1).job, spec: {} as never };
    expect(pass(broken, 2, invalid('no launcher')).conditions).to.deep.equal([CREATED]);
  });

  it("warns once of a restart policy in the launcher's template, and never of the workers'", () => {
    const role = { template: template({ restartPolicy: 'Never' }) };
    const first = pass(mpiJob({ launcher: role }), 1);
    expect(first.announced).to.include('Warning SetPodTemplateRestartPolicy');
    expect(pass(first.job, 2, allUp).announced).to.deep.equal(['Normal MPIJobRunning']);
    expect(pass(mpiJob({ worker: role }), 1).announced).not.to.include('Warning SetPodTemplateRestartPolicy');
  });
});
