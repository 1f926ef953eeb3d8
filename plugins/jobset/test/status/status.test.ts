import plugin, { jobSets } from '@coxswain/plugin-jobset';
import { expect } from 'chai';
import {
  condition,
  conditionsOf,
  EARLIER,
  entry,
  job,
  jobSet,
  judged,
  written,
} from '../support/fixtures.ts';

const NONE = { ready: 0, active: 0, suspended: 0, succeeded: 0, failed: 0 };
const having = (...conditions) => ({ status: { conditions } });
const FINISHED = having(condition('Completed', 'True'));

describe("a JobSet's status", () => {
  it('starts with every entry, by descending name, zero restarts and no conditions', () => {
    expect(judged(jobSet([entry('b'), entry('c', 0), entry('a')])).status).to.deep.equal({
      restarts: 0,
      replicatedJobsStatus: ['c', 'b', 'a'].map((name) => ({ name, ...NONE })),
    });
  });

  const pending = (type) => ({ status: { conditions: [{ type, status: 'True' }] } });
  for (const [what, child, counts] of [
    ['a Job with a pending pod as active', job('a-0', 'starting'), { active: 1 }],
    [
      'ready and succeeded pods together',
      job('a-0', 'ready', { spec: { parallelism: 3 }, status: { succeeded: 2 } }),
      { ready: 1, active: 1 },
    ],
    ['a Job that lacks a pod as not ready', job('a-0', 'ready', { spec: { parallelism: 2 } }), { active: 1 }],
    [
      'no more pods than completions',
      job('a-0', 'ready', { spec: { parallelism: 5, completions: 1 } }),
      { ready: 1, active: 1 },
    ],
    [
      'a suspended Job as active until its pods go',
      job('a-0', 'stopping'),
      { ready: 1, active: 1, suspended: 1 },
    ],
    [
      'a succeeded Job as nothing else',
      job('a-0', 'succeeded', { spec: { suspend: true } }),
      { succeeded: 1 },
    ],
    ['a failed Job as nothing else', job('a-0', 'failed', { status: { active: 1 } }), { failed: 1 }],
    ['a Job that is about to succeed as unfinished', job('a-0', 'new', pending('SuccessCriteriaMet')), {}],
    ['a Job that is about to fail as unfinished', job('a-0', 'new', pending('FailureTarget')), {}],
    ['no Job that the spec does not name', job('a-7', 'ready'), {}],
    ['no Job that is named after another JobSet', job('a-0', 'ready', { name: 'xy-a-0' }), {}],
  ]) {
    it(`counts ${what}, also once finished`, () => {
      const { status } = judged(jobSet([entry('a')], {}, FINISHED), [child]);
      expect(status.replicatedJobsStatus).to.deep.equal([{ name: 'a', ...NONE, ...counts }]);
    });
  }

  it('tells apart entries whose names look like Job names', () => {
    const { status } = judged(jobSet([entry('a', 2), entry('a-1')]), [
      job('a-1', 'starting'),
      job('a-1-0', 'suspended'),
    ]);
    expect(status.replicatedJobsStatus).to.deep.equal([
      { name: 'a-1', ...NONE, suspended: 1 },
      { name: 'a', ...NONE, active: 1 },
    ]);
  });

  describe('on suspension', () => {
    const suspended = jobSet([entry('a', 2)], { suspend: true });
    const resumed = jobSet([entry('a', 2)], {}, having(condition('Suspended', 'True')));

    it('says so once every unfinished Job is suspended, without waiting for pods', () => {
      expect(conditionsOf(judged(suspended, [job('a-0', 'stopping'), job('a-1', 'ready')]))).to.be.empty;
      expect(
        conditionsOf(judged(suspended, [job('a-0', 'stopping'), job('a-1', 'succeeded')])),
      ).to.deep.equal(['Suspended=True SuspendedJobs']);
    });

    it('does not wait for a Job that is being deleted', () => {
      const leaving = job('a-0', 'ready', { deletionTimestamp: EARLIER });
      expect(conditionsOf(judged(suspended, [leaving]))).to.deep.equal(['Suspended=True SuspendedJobs']);
    });

    it('says resumed once every Job is', () => {
      expect(conditionsOf(judged(resumed, [job('a-0'), job('a-1', 'suspended')]))).to.deep.equal([
        'Suspended=True Earlier',
      ]);
      expect(conditionsOf(judged(resumed, [job('a-0'), job('a-1')]))).to.deep.equal([
        'Suspended=False ResumeJobs',
      ]);
    });

    it('moves a transition time only with the status', () => {
      const timeOf = (workload) => judged(workload).status.conditions[0].lastTransitionTime;
      expect(timeOf({ ...suspended, status: resumed.status })).to.equal(EARLIER);
      expect(timeOf(resumed)).to.equal('2030-01-01T12:00:00Z');
    });

    it('ignores it once finished', () => {
      expect(conditionsOf(judged({ ...suspended, ...FINISHED }))).to.deep.equal(['Completed=True Earlier']);
    });
  });
});

describe('the success policy', () => {
  const entries = [entry('a', 2), entry('b'), entry('none', 0)];
  for (const [name, operator, targets, succeeded, outcome] of [
    ['All waits for every Job', 'All', [], ['a-0', 'a-1']],
    ['All is met by every Job', 'All', [], ['a-0', 'a-1', 'b-0'], 'Completed'],
    ['All is met by its targets alone', 'All', ['a'], ['a-0', 'a-1'], 'Completed'],
    ['All counts no other Job', 'All', ['a'], ['a-0', 'b-0']],
    ['Any is met by one Job', 'Any', [], ['a-1'], 'Completed'],
    ['Any counts no other Job', 'Any', ['b'], ['a-0', 'a-1']],
    ['is not looked at before some Job has succeeded', 'All', ['none'], []],
  ] as any) {
    it(name, () => {
      const workload = jobSet(entries, { successPolicy: { operator, targetReplicatedJobs: targets } });
      const after = judged(
        workload,
        succeeded.map((each) => job(each, 'succeeded')),
      );
      expect(after.status.terminalState).to.equal(outcome);
      expect(conditionsOf(after)).to.deep.equal(outcome ? ['Completed=True AllJobsCompleted'] : []);
    });
  }

  it('is All when a stored JobSet has none', () => {
    const outcome = (...children) => judged(written([entry('a', 2)]), children).status.terminalState;
    expect(outcome(job('a-0', 'succeeded'))).to.equal(undefined);
    expect(outcome(job('a-0', 'succeeded'), job('a-1', 'succeeded'))).to.equal('Completed');
  });

  it('applies while suspended, and is outranked by a failed Job', () => {
    const workload = jobSet(entries, { suspend: true, successPolicy: { operator: 'Any' } });
    expect(judged(workload, [job('a-0', 'succeeded')]).status.terminalState).to.equal('Completed');
    expect(judged(workload, [job('a-0', 'succeeded'), job('a-1', 'failed')]).status.terminalState).to.equal(
      'Failed',
    );
  });
});

describe("a JobSet's lifetime", () => {
  const expiry = (ttlSecondsAfterFinished, rest) =>
    plugin.expiresAt(jobSet([], { ttlSecondsAfterFinished }, rest));

  it('ends its time to live after it completed or failed', () => {
    expect(expiry(90, FINISHED)).to.deep.equal(new Date('2030-01-01T11:01:30Z'));
    expect(expiry(0, having(condition('Failed', 'True')))).to.deep.equal(new Date(EARLIER));
  });

  it('has no end without a time to live, or before it finishes', () => {
    expect([expiry(undefined, FINISHED), expiry(0, having(condition('Suspended', 'True')))]).to.deep.equal([
      undefined,
      undefined,
    ]);
  });

  it("is another controller's affair under any manager but JobSet's own", () => {
    const managers = [undefined, 'jobset.sigs.k8s.io/jobset-controller', 'kueue.x-k8s.io/multikueue'];
    expect(managers.map((managedBy) => plugin.isManagedElsewhere(jobSet([], { managedBy })))).to.deep.equal([
      false,
      false,
      true,
    ]);
  });
});

describe("a JobSet as another workload's child", () => {
  const lifecycle: any = jobSets.lifecycle;

  it('is idle once no entry has an active Job', () => {
    const workload = jobSet([entry('a'), entry('b')], { suspend: true });
    const states = [
      workload,
      judged(workload, [job('a-0', 'suspended')]),
      judged(workload, [job('a-0', 'stopping')]),
    ];
    expect(states.map(lifecycle.isIdle)).to.deep.equal([true, true, false]);
  });

  it('has surely stopped if it never ran, or says that it is suspended', () => {
    const states = [
      { generation: 1 },
      { generation: 3 },
      { generation: 3, ...having(condition('Suspended', 'True')) },
    ];
    expect(states.map((state) => lifecycle.isStopConfirmed(jobSet([], {}, state)))).to.deep.equal([
      true,
      false,
      true,
    ]);
  });

  it('offers the Job template and the pod template of each entry', () => {
    expect(jobSets.templates(jobSet([entry('a')]))).to.deep.equal([
      { name: 'a/job', of: 'object', path: ['spec', 'replicatedJobs', 0, 'template'] },
      { name: 'a/pod', of: 'pod', path: ['spec', 'replicatedJobs', 0, 'template', 'spec', 'template'] },
    ]);
  });
});
