import { expect } from 'chai';
import {
  condition,
  conditionsOf,
  EARLIER,
  entry,
  flagged,
  job,
  jobSet,
  judged,
} from '../support/fixtures.ts';

const IN_PROGRESS = 'StartupPolicyInProgress=True InOrderStartupPolicyInProgress';
const WAS_SUSPENDED = { status: { conditions: [condition('Suspended', 'True')] } };
const jobsIn = (states) => Object.entries(states).map(([name, state]: any) => job(name, state));

describe('starting in order', () => {
  const inOrder = (spec = {}, rest = {}) =>
    jobSet(
      [entry('a', 2), entry('b'), entry('c')],
      { startupPolicy: { startupPolicyOrder: 'InOrder' }, ...spec },
      rest,
    );
  const allReady = jobsIn({ 'a-0': 'ready', 'a-1': 'ready', 'b-0': 'ready', 'c-0': 'ready' });

  for (const [name, states, held] of [
    ['begins with the first entry', {}, ['b-0', 'c-0']],
    ['waits for all of its Jobs', { 'a-0': 'ready', 'a-1': 'starting' }, ['b-0', 'c-0']],
    ['goes on once they are ready or have succeeded', { 'a-0': 'ready', 'a-1': 'succeeded' }, ['c-0']],
    ['takes a failed Job as started', { 'a-0': 'ready', 'a-1': 'failed' }, ['c-0']],
    ['waits for every earlier entry, not only the last', { 'b-0': 'ready' }, ['b-0', 'c-0']],
    [
      'does not trust pods that a suspension is stopping',
      { 'a-0': 'ready', 'a-1': 'stopping' },
      ['b-0', 'c-0'],
    ],
  ] as any) {
    it(name, () => expect(flagged('held', inOrder(), jobsIn(states))).to.deep.equal(held));
  }

  it('begins again after a restart', () => {
    expect(flagged('held', inOrder({}, { status: { restarts: 1 } }), allReady)).to.deep.equal(['b-0', 'c-0']);
  });

  it('holds nothing back while suspended, or under AnyOrder', () => {
    expect(flagged('held', inOrder({ suspend: true }))).to.be.empty;
    expect(flagged('held', inOrder({ startupPolicy: undefined }))).to.be.empty;
  });

  it('swaps its two conditions as readiness comes and goes', () => {
    const starting = judged(inOrder(), [], { now: new Date(EARLIER) });
    expect(conditionsOf(starting)).to.deep.equal([IN_PROGRESS]);
    const started = judged(starting, allReady);
    expect(started.status.conditions[0]).to.deep.equal({ ...starting.status.conditions[0], status: 'False' });
    expect(conditionsOf(started)[1]).to.equal('StartupPolicyCompleted=True InOrderStartupPolicyCompleted');
    expect(conditionsOf(judged(started, allReady.slice(1)))).to.deep.equal([
      IN_PROGRESS,
      'StartupPolicyCompleted=False InOrderStartupPolicyCompleted',
    ]);
  });

  it('leaves those conditions alone while suspended', () => {
    const { status } = judged(inOrder(), allReady);
    expect(conditionsOf(judged(inOrder({ suspend: true }, { status })))).to.deep.equal([
      'StartupPolicyCompleted=True InOrderStartupPolicyCompleted',
      'Suspended=True SuspendedJobs',
    ]);
  });

  it('stays Suspended until every entry has started', () => {
    const suspension = (children) => conditionsOf(judged(inOrder({}, WAS_SUSPENDED), children))[0];
    expect(suspension([...allReady.slice(0, 3), job('c-0', 'starting')])).to.equal('Suspended=True Earlier');
    expect(suspension(allReady)).to.equal('Suspended=False ResumeJobs');
  });
});

describe('dependencies', () => {
  const on = (...pairs) => ({ dependsOn: pairs.map(([name, status]) => ({ name, status })) });
  const entries = [
    entry('a'),
    entry('b', 1, on(['a', 'Ready'])),
    entry('c', 1, on(['a', 'Complete'], ['b', 'Ready'])),
    entry('free'),
  ];

  for (const [name, states, held] of [
    ['hold only the entries that have them', {}, ['b-0', 'c-0']],
    ['on Ready are met by a ready Job, and on Complete are not', { 'a-0': 'ready', 'b-0': 'ready' }, ['c-0']],
    ['must all hold', { 'a-0': 'succeeded', 'b-0': 'starting' }, ['c-0']],
    ['hold nothing once met', { 'a-0': 'succeeded', 'b-0': 'ready' }, []],
  ] as any) {
    it(name, () => expect(flagged('held', jobSet(entries), jobsIn(states))).to.deep.equal(held));
  }

  it('on an unknown entry, stored without the webhook, never hold', () => {
    expect(flagged('held', jobSet([entry('a'), entry('b', 1, on(['gone', 'Ready']))]))).to.deep.equal([
      'b-0',
    ]);
  });

  it('also hold while suspended', () => {
    expect(flagged('held', jobSet(entries, { suspend: true }))).to.deep.equal(['b-0', 'c-0']);
  });

  it('set no condition, and do not keep a resumed JobSet Suspended', () => {
    const children = jobsIn({ 'a-0': 'starting', 'b-0': 'suspended', 'free-0': 'starting' });
    expect(conditionsOf(judged(jobSet(entries, {}, WAS_SUSPENDED), children))).to.deep.equal([
      'Suspended=False ResumeJobs',
    ]);
  });
});
