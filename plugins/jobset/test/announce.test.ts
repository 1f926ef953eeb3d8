import plugin from '@coxswain/plugin-jobset';
import { expect } from 'chai';
import { entry, job, jobSet, judged, observed } from './support/fixtures.ts';

const world = { gates: { RestartJob: true } };

function announcements(before, children = []): any[] {
  return [...plugin.announce(before, judged(before, children, world), observed(before, children, world))];
}

const told = (before, children = []) =>
  announcements(before, children).map((each) => each.metric ?? `${each.severity} ${each.reason}`);
const restartingBy = (action) =>
  jobSet([entry('a')], { failurePolicy: { maxRestarts: 1, rules: [{ name: 'r', action }] } });

describe("a JobSet's Events and counts", () => {
  const plain = jobSet([entry('a')]);

  it('report an outcome once', () => {
    const succeeded = [job('a-0', 'succeeded')];
    expect(told(plain, succeeded)).to.deep.equal(['Normal AllJobsCompleted', 'jobset_completed_total']);
    expect(told(plain, [job('a-0', 'failed')])).to.deep.equal(['Warning FailedJobs', 'jobset_failed_total']);
    expect(announcements(plain, succeeded)[1].labels).to.deep.equal({
      jobset_name: 'js',
      namespace: 'default',
    });
    expect(told(judged(plain, succeeded), [])).to.be.empty;
  });

  it('report a suspension and a resume, and not counts', () => {
    const suspended = jobSet([entry('a')], { suspend: true });
    expect(told(suspended)).to.deep.equal(['Normal SuspendedJobs']);
    expect(told({ ...plain, status: judged(suspended).status })).to.deep.equal(['Normal ResumeJobs']);
    expect(told(plain, [job('a-0', 'ready')])).to.be.empty;
  });

  for (const [action, ...more] of [
    ['RestartJobSet', 'Warning FailurePolicy_r'],
    ['RestartJobSetAndIgnoreMaxRestarts', 'Warning FailurePolicy_r'],
    ['RestartJob'],
    ['RestartJobAndIgnoreMaxRestarts'],
  ]) {
    it(`report ${action}, naming the culprit`, () => {
      const failed = [job('a-0', 'failed')];
      expect(told(restartingBy(action), failed)).to.deep.equal([
        `Warning ${action}FailurePolicyAction`,
        ...more,
      ]);
      for (const { message } of announcements(restartingBy(action), failed))
        expect(message).to.include('js-a-0');
    });
  }

  it('report the end of a restart as normal', () => {
    const restarted = judged(restartingBy('RestartJobSet'), [job('a-0', 'failed')]);
    expect(told(restarted, [job('a-0', 'ready', { attempt: 1 })])).to.deep.equal(['Normal JobsReady']);
  });

  it('tell only of the start-up condition that turns true', () => {
    const starting = judged(jobSet([entry('a')], { startupPolicy: { startupPolicyOrder: 'InOrder' } }));
    expect(told(starting, [job('a-0', 'ready')])).to.deep.equal(['Normal InOrderStartupPolicyCompleted']);
  });

  it('name the kind of child that cannot be created', () => {
    const reason = (kind, action = 'create') =>
      plugin.events.reasonFor({ type: 'refused', child: { kind, action } } as any);
    expect([
      reason('Job'),
      reason('Service'),
      reason('PersistentVolumeClaim'),
      reason('Job', 'update'),
    ]).to.deep.equal(['JobCreationFailed', 'HeadlessServiceCreationFailed', 'PVCCreationFailed', undefined]);
  });
});
