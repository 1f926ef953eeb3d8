import plugin from '@coxswain/plugin-jobset';
import { expect } from 'chai';
import * as fc from 'fast-check';
import {
  conditionsOf,
  describedJobs,
  EARLIER,
  entry,
  failedJob,
  flagged,
  job,
  jobSet,
  judged,
  key,
  observed,
} from '../support/fixtures.ts';

const entries = [entry('a', 2), entry('b', 2)];
const withPolicy = (failurePolicy, status = {}, spec = {}) =>
  jobSet(entries, { failurePolicy, ...spec }, { status });
const always = (action, maxRestarts, status = {}) =>
  withPolicy({ maxRestarts, rules: [{ name: 'r', action }] }, status);
const GATE = { gates: { RestartJob: true } };
const oneFailure = [job('a-1', 'failed')];

describe('a failed Job', () => {
  for (const [name, workload, outcome, restarts, counted] of [
    ['fails a JobSet with no policy', withPolicy(undefined), 'Failed=True FailedJobs', 0],
    ['fails one whose policy allows no restart', withPolicy({}), 'Failed=True ReachedMaxRestarts', 0],
    [
      'restarts it by default',
      withPolicy({ maxRestarts: 1 }),
      'RestartingJobSet=True DefaultFailurePolicy',
      1,
      1,
    ],
    [
      'fails it at once under FailJobSet',
      always('FailJobSet', 5),
      'Failed=True FailJobSetFailurePolicyAction',
      0,
    ],
    [
      'uses up a restart under RestartJobSet',
      always('RestartJobSet', 1),
      'RestartingJobSet=True FailurePolicy_r',
      1,
      1,
    ],
    [
      'uses none when the rule ignores the limit',
      always('RestartJobSetAndIgnoreMaxRestarts', 0),
      'RestartingJobSet=True FailurePolicy_r',
      1,
    ],
  ]) {
    it(name, () => {
      const after = judged(workload, oneFailure);
      expect(conditionsOf(after)).to.deep.equal([outcome]);
      expect(after.status.conditions[0].message).to.include('js-a-1');
      expect(after.status.terminalState).to.equal(outcome.startsWith('Failed') ? 'Failed' : undefined);
      expect([after.status.restarts, after.status.restartsCountTowardsMax]).to.deep.equal([
        restarts,
        counted,
      ]);
    });
  }

  it('is held to the counted restarts alone, and changes no counter at the limit', () => {
    const after = (restartsCountTowardsMax) =>
      judged(withPolicy({ maxRestarts: 2 }, { restarts: 7, restartsCountTowardsMax }), [
        job('a-0', 'failed', { attempt: 7 }),
      ]).status;
    expect(after(1)).to.include({ restarts: 8, restartsCountTowardsMax: 2 });
    expect(after(2)).to.include({ restarts: 7, restartsCountTowardsMax: 2, terminalState: 'Failed' });
  });
});

describe('failure rules', () => {
  const failure = { reason: 'PodFailurePolicy', message: 'Container main failed with exit code 42' };
  const fails = (rule, details = failure) =>
    judged(withPolicy({ maxRestarts: 1, rules: [{ name: 'r', action: 'FailJobSet', ...rule }] }), [
      failedJob('a-0', details),
    ]).status.terminalState === 'Failed';

  for (const [name, rule, matches] of [
    [
      'match anything with empty lists',
      { onJobFailureReasons: [], onJobFailureMessagePatterns: [], targetReplicatedJobs: [] },
      true,
    ],
    ['match a listed reason', { onJobFailureReasons: ['DeadlineExceeded', 'PodFailurePolicy'] }, true],
    ['match no other reason', { onJobFailureReasons: ['DeadlineExceeded'] }, false],
    ['match no other entry', { targetReplicatedJobs: ['b'] }, false],
    [
      'find any one pattern, anywhere in the message',
      { onJobFailureMessagePatterns: ['nope', 'code 4\\d'] },
      true,
    ],
    ['read RE2 syntax', { onJobFailureMessagePatterns: ['(?i)^CONTAINER [[:alpha:]]+'] }, true],
    ['match nothing with an invalid pattern', { onJobFailureMessagePatterns: ['(', '(?=Container)'] }, false],
    [
      'match nothing with a pattern too large to compile',
      { onJobFailureMessagePatterns: ['x{0,1000}'.repeat(30)] },
      false,
    ],
    [
      'need all three lists to hold',
      {
        onJobFailureReasons: ['PodFailurePolicy'],
        targetReplicatedJobs: ['a'],
        onJobFailureMessagePatterns: ['code 1'],
      },
      false,
    ],
  ] as any) {
    it(name, () => expect(fails(rule)).to.equal(matches));
  }

  it('are not stalled by a pattern that makes other engines backtrack', () => {
    expect(
      fails({ onJobFailureMessagePatterns: ['^(a+)+$'] }, { ...failure, message: `${'a'.repeat(5000)}!` }),
    ).to.equal(false);
  });

  it('apply in list order, and blame the matching Job that failed first, in whatever order Jobs are seen', async () => {
    const at = (minute) => ({ lastTransitionTime: `2030-01-01T11:0${minute}:00Z` });
    const failed = [
      failedJob('a-0', at(1)),
      failedJob('a-1', at(1)),
      failedJob('b-0', at(3)),
      failedJob('b-1', at(2)),
    ];
    const rules = [
      { name: 'onB', action: 'RestartJobSet', targetReplicatedJobs: ['b'] },
      { name: 'rest', action: 'FailJobSet' },
    ];
    const blames = (children) => {
      const [ruled] = judged(withPolicy({ maxRestarts: 1, rules }), children).status.conditions;
      expect(ruled.reason).to.equal('FailurePolicy_onB');
      expect(ruled.message).to.include('js-b-1');
      expect(judged(withPolicy({}), children).status.conditions[0].message).to.include('js-a-0');
    };
    await fc.assert(fc.property(fc.shuffledSubarray(failed, { minLength: 4 }), blames), {
      seed: 1,
      numRuns: 30,
    });
  });
});

describe('restarting a JobSet', () => {
  const names = ['a-0', 'a-1', 'b-0', 'b-1'];
  const all = (state, options = {}) => names.map((name) => job(name, state, options));
  const restarted = judged(withPolicy({ maxRestarts: 1 }), all('failed'));
  const restarting = (workload, children) => conditionsOf(judged(workload, children))[0];

  it('counts once, however many Jobs failed and however often they are seen', () => {
    expect(restarted.status).to.include({ restarts: 1, restartsCountTowardsMax: 1 });
    expect(judged(restarted, all('failed')).status).to.deep.equal(restarted.status);
    expect(restarted.status.replicatedJobsStatus.map(({ failed }) => failed)).to.deep.equal([0, 0]);
  });

  it('replaces every Job of the old attempt, succeeded ones too, each as soon as it is gone', () => {
    const children = [job('a-0', 'succeeded'), job('a-1', 'failed'), job('b-0', 'ready', { attempt: 1 })];
    expect(flagged('outdated', restarted, children)).to.deep.equal(['a-0', 'a-1']);
    expect(flagged('held', restarted, children)).to.be.empty;
  });

  it('creates nothing under BlockingRecreate while an old Job is left', () => {
    const blocking = withPolicy({ restartStrategy: 'BlockingRecreate' }, { restarts: 1 });
    const current = job('b-0', 'suspended', { attempt: 1 });
    expect(
      flagged('held', blocking, [job('a-0', 'ready', { deletionTimestamp: EARLIER }), current]),
    ).to.deep.equal(['a-0', 'a-1', 'b-1']);
    expect(flagged('held', blocking, [current])).to.be.empty;
  });

  it('is over when every new Job is ready or has succeeded', () => {
    const ready = [...all('ready', { attempt: 1 }).slice(1), job('a-0', 'succeeded', { attempt: 1 })];
    expect(restarting(restarted, all('ready'))).to.equal('RestartingJobSet=True DefaultFailurePolicy');
    expect(restarting(restarted, ready.slice(1))).to.equal('RestartingJobSet=True DefaultFailurePolicy');
    expect(restarting(restarted, ready)).to.equal('RestartingJobSet=False JobsReady');
  });

  it('ends with a suspension or an outcome, and its reason goes on following them', () => {
    for (const before of [restarted, judged(restarted, all('ready', { attempt: 1 }))]) {
      expect(restarting({ ...before, spec: { ...before.spec, suspend: true } }, [])).to.equal(
        'RestartingJobSet=False JobSetSuspended',
      );
      expect(restarting(before, all('succeeded', { attempt: 1 }))).to.equal(
        'RestartingJobSet=False JobSetCompleted',
      );
      expect(restarting(before, all('failed', { attempt: 1 }))).to.equal(
        'RestartingJobSet=False JobSetFailed',
      );
    }
  });

  it('shows as a restart at first when it is decided while suspended', () => {
    expect(restarting(withPolicy({ maxRestarts: 1 }, {}, { suspend: true }), oneFailure)).to.equal(
      'RestartingJobSet=True DefaultFailurePolicy',
    );
  });
});

describe('restarting one Job', () => {
  const countersOf = ({ status }) =>
    status.replicatedJobsStatus.map(({ jobRestarts, jobRestartsCountTowardsMax }) => [
      jobRestarts,
      jobRestartsCountTowardsMax,
    ]);
  const none = [undefined, undefined];
  const once = judged(always('RestartJob', 2), oneFailure, GATE);

  it("raises the culprit's counters and nothing else", () => {
    expect(countersOf(once)).to.deep.equal([
      none,
      [
        [0, 1],
        [0, 1],
      ],
    ]);
    expect(once.status).to.have.all.keys('restarts', 'replicatedJobsStatus').and.include({ restarts: 0 });
  });

  it('uses no restart up when the rule ignores the limit', () => {
    expect(countersOf(judged(always('RestartJobAndIgnoreMaxRestarts', 0), oneFailure, GATE))).to.deep.equal([
      none,
      [[0, 1], undefined],
    ]);
  });

  it('replaces the culprit alone, and once, though it was made before the gate and has no attempt label', () => {
    expect(flagged('outdated', once, [job('a-0', 'ready'), ...oneFailure], GATE)).to.deep.equal(['a-1']);
    expect(judged(once, oneFailure, GATE).status).to.deep.equal(once.status);
  });

  it('labels each Job with its own attempt, and leaves the replacement alone', () => {
    const labels = describedJobs(once, [], GATE).map((child) => child.build().metadata.labels);
    expect(labels.map((each) => each[key('job-restart-attempt')])).to.deep.equal(['0', '1', '0', '0']);
    expect(flagged('outdated', once, [job('a-1', 'ready', { labels: labels[1] })], GATE)).to.be.empty;
  });

  it('judges further failures one by one, until the restarts are used up', () => {
    const failed = [...oneFailure, job('b-0', 'failed'), job('b-1', 'failed')];
    const twice = judged(once, failed, GATE);
    expect(countersOf(twice)).to.deep.equal([
      [
        [1, 0],
        [1, 0],
      ],
      [
        [0, 1],
        [0, 1],
      ],
    ]);
    expect(conditionsOf(judged(twice, failed, GATE))).to.deep.equal(['Failed=True ReachedMaxRestarts']);
  });

  it('shares maxRestarts with whole restarts, which do not reset its counters', () => {
    const whole = (maxRestarts) =>
      judged(withPolicy({ maxRestarts }, once.status), [job('b-0', 'failed')], GATE);
    expect(whole(1).status.terminalState).to.equal('Failed');
    expect(whole(2).status.restarts).to.equal(1);
    expect(countersOf(whole(2))).to.deep.equal(countersOf(once));
  });

  it('writes no counters once the gate is off, and says why the Job stays failed', () => {
    expect(plugin.decide(once, observed(once, oneFailure))).to.equal(undefined);
    const after = judged(once, oneFailure);
    expect(countersOf(after)).to.deep.equal([none, none]);
    expect(conditionsOf(after)).to.be.empty;
    expect([...plugin.effects(once, observed(once))]).to.have.nested.property(
      '[0].reason',
      'FeatureGateDisabled',
    );
    expect([...plugin.effects(once, observed(once, [], GATE))]).to.be.empty;
  });
});
