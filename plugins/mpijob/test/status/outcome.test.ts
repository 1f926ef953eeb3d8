import type { Problem } from '@coxswain/sdk';
import { observe } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin, { type MPIJob } from '../../src/index.ts';
import {
  complete,
  EARLIER,
  evicted,
  failedWith,
  launcher,
  launcherPod,
  mpiJob,
  terminating,
  worker,
} from '../support/objects.ts';
import { at, pass, suspended, type World } from '../support/table.ts';

const allUp = { children: [launcher(), worker(0), worker(1)], objects: [launcherPod()] };
const succeeded = { ...allUp, children: [launcher(complete), worker(0), worker(1)] };
const runningJob = () => pass(mpiJob(), 1, allUp).job;
const failureIn = (world: World, job: MPIJob = runningJob()) =>
  pass(job, 2, world).status.conditions.find(({ type }: any) => type === 'Failed');

function refused(kind: string, code: number, action: 'create' | 'update' = 'create'): Problem {
  return {
    type: 'refused',
    reason: 'Refused',
    message: 'no image',
    child: { kind, name: 'pi', action },
    code,
  };
}

const invalid = (kind: string, action?: 'update'): Problem => ({
  ...refused(kind, 422, action),
  invalidFields: ['spec.containers[0].image'],
});

describe("an MPIJob's outcome", () => {
  it("is success at the launcher's completion time, with Running turned false in place", () => {
    const { status, conditions, announced } = pass(runningJob(), 2, succeeded);
    expect(conditions.slice(1)).to.deep.equal([
      'Running=False MPIJobRunning',
      'Succeeded=True MPIJobSucceeded',
    ]);
    expect(status.conditions[1]).to.include({ lastUpdateTime: at(1), lastTransitionTime: at(1) });
    expect(status.completionTime).to.equal(EARLIER);
    expect(status.replicaStatuses).to.deep.equal({ Launcher: { succeeded: 1 }, Worker: {} });
    expect(announced).to.deep.equal(['Normal MPIJobSucceeded', 'mpi_operator_jobs_successful_total']);
  });

  it('adds a false Running, at the completion time, to a job that was never seen running', () => {
    const { status, conditions } = pass(mpiJob(), 2, succeeded);
    expect(conditions.slice(1)).to.deep.equal([
      'Succeeded=True MPIJobSucceeded',
      'Running=False MPIJobRunning',
    ]);
    expect(status.conditions[2]).to.include({ lastUpdateTime: EARLIER, lastTransitionTime: EARLIER });
  });

  it("is failure, when observed, for the launcher's reason", () => {
    const world = { children: [launcher(failedWith('DeadlineExceeded'))], objects: [launcherPod(evicted)] };
    const { status, conditions, announced } = pass(runningJob(), 2, world);
    expect(conditions.at(-1)).to.equal('Failed=True DeadlineExceeded');
    expect(status.completionTime).to.equal(at(2));
    expect(announced).to.deep.equal(['Warning DeadlineExceeded', 'mpi_operator_jobs_failed_total']);
    expect(failureIn({ children: [launcher(failedWith(''))] }).reason).to.equal('MPIJobFailed');
  });

  describe('at the back-off limit', () => {
    const children = [launcher(failedWith('BackoffLimitExceeded', { message: 'gave up' }))];

    it('adds the reason and message of the newest failed pod', () => {
      const objects = [
        launcherPod(
          { phase: 'Failed', reason: 'Newest', message: 'no memory' },
          { creationTimestamp: at(1) },
        ),
        launcherPod({ phase: 'Failed', reason: 'Oldest' }),
        launcherPod({ phase: 'Running' }, { creationTimestamp: at(2) }),
      ];
      const expected = { reason: 'BackoffLimitExceeded/Newest', message: 'gave up: no memory' };
      expect(failureIn({ children, objects })).to.include(expected);
    });

    it('adds the slash for a pod without a reason, and nothing without a pod', () => {
      expect(failureIn({ children, objects: [launcherPod({ phase: 'Failed' })] }).reason).to.equal(
        'BackoffLimitExceeded/',
      );
      expect(failureIn({ children }).reason).to.equal('BackoffLimitExceeded');
    });

    it('cuts the message to 1024 bytes between characters', () => {
      const { message } = failureIn({
        children,
        objects: [launcherPod({ phase: 'Failed', message: '€'.repeat(400) })],
      });
      expect(Buffer.byteLength(message)).to.be.within(1022, 1024);
      expect(message).to.match(/^gave up: €+\.\.\.$/);
    });
  });

  it('is not the failure that deleting the launcher causes, but is one from before', () => {
    const deletedAfterFailingAt = (lastTransitionTime: string) => ({
      children: [
        launcher(
          failedWith('BackoffLimitExceeded', { lastTransitionTime }),
          {},
          { deletionTimestamp: at(1) },
        ),
      ],
    });
    expect(failureIn(deletedAfterFailingAt(at(1)))).to.equal(undefined);
    expect(failureIn(deletedAfterFailingAt(at(0)))).to.include({ status: 'True' });
  });

  it('is failure when a worker is evicted', () => {
    const world = { ...allUp, children: [launcher(), worker(0), worker(1, evicted)] };
    const { status, announced } = pass(runningJob(), 2, world);
    expect(failureIn(world).message).to.include('pi-worker-1');
    expect(status.completionTime).to.equal(at(2));
    expect(status.replicaStatuses.Worker).to.deep.equal({ active: 1, failed: 1 });
    expect(announced).to.deep.equal(['Warning MPIJobEvicted', 'mpi_operator_jobs_failed_total']);
  });

  it('ignores an eviction while suspended, of a terminating worker, or after the launcher completed', () => {
    expect(failureIn({ children: [worker(0, evicted)] }, suspended(runningJob()))).to.equal(undefined);
    expect(failureIn({ children: [worker(0, evicted, terminating)] })).to.equal(undefined);
    expect(failureIn({ children: [launcher(complete), worker(0, evicted)] })).to.equal(undefined);
  });

  it('is failure when a new child is invalid, and not for any other refusal', () => {
    const problems = [invalid('Pod')];
    const created = pass(mpiJob(), 1).job;
    expect(failureIn({ problems }, created)).to.include({ reason: 'MPIJobFailed', message: 'no image' });
    expect(pass(created, 2, { problems }).announced).to.deep.equal(['mpi_operator_jobs_failed_total']);
    const others = [refused('Pod', 403), refused('Pod', 422), invalid('Job', 'update')];
    expect(failureIn({ problems: others }, created)).to.equal(undefined);
  });

  it('is never failure for a refused child once the job runs', () => {
    const problems = [invalid('Pod')];
    expect(failureIn({ problems })).to.equal(undefined);
    // An elastic job is at work before all its workers are.
    expect(failureIn({ problems, children: [launcher()] }, pass(mpiJob(), 1).job)).to.equal(undefined);
  });

  it('is failure for an invalid child at a first admission, but not at the resume of a job that has run', () => {
    const world = { problems: [invalid('Pod')] };
    const resumed = (job: MPIJob) => ({ ...mpiJob(), status: pass(suspended(job), 2).status });
    expect(failureIn(world, resumed(mpiJob()))).to.include({ reason: 'MPIJobFailed' });
    expect(failureIn(world, resumed(runningJob()))).to.equal(undefined);
  });

  it('stays as it is through a suspension and the loss of the launcher', () => {
    const { job, status } = pass(runningJob(), 2, succeeded);
    expect(pass(suspended(job), 3, { children: [worker(0, evicted)] })).to.deep.include({
      status,
      announced: [],
    });
  });

  it('gets the completion time that mpi-operator leaves out after an eviction', () => {
    const conditions = [{ type: 'Failed', status: 'True' as const, reason: 'MPIJobEvicted' }];
    const { status } = pass({ ...mpiJob(), status: { conditions } }, 2, succeeded);
    expect(status).to.deep.include({ conditions, completionTime: at(2) });
  });
});

describe("an MPIJob's Warnings and gauges", () => {
  it('use the reasons of mpi-operator for a taken name and a refused pod or launcher', () => {
    const taken: Problem = { ...refused('Pod', 409), type: 'taken' };
    const failing = [refused('Pod', 403), refused('Job', 500), invalid('Service')];
    const others = [refused('Service', 403), refused('Job', 403, 'update')];
    expect([taken, ...failing, ...others].map(plugin.events!.reasonFor!)).to.deep.equal([
      'ErrResourceExists',
      ...failing.map(() => 'MPIJobFailed'),
      ...others.map(() => undefined),
    ]);
  });

  it('include an info series once there is a launcher', () => {
    const effectsOf = (job: MPIJob) => plugin.effects!(job, observe(plugin, job));
    const labels = { launcher: 'pi-launcher', namespace: 'lab' };
    expect(effectsOf(pass(mpiJob(), 1).job)).to.deep.equal([]);
    expect(effectsOf(runningJob())).to.deep.equal([
      { type: 'gauge', metric: 'mpi_operator_job_info', labels, value: 1 },
    ]);
  });
});
