import { expect } from 'chai';
import { entry, faults, findings, jobSet, STRATEGY, TOPOLOGY } from '../support/fixtures.ts';

const FIRST = 'spec.replicatedJobs[0]';
const RULE = 'spec.failurePolicy.rules[0]';
const long = (length) => 'x'.repeat(length);
const one = (spec = {}, metadata = {}) => jobSet([entry('a')], spec, metadata);
const sized = (job, replicas = 1, metadata = {}) => jobSet([entry('a', replicas, { job })], {}, metadata);
const ruled = (rule, replicas = 1) =>
  jobSet([entry('a', replicas)], {
    failurePolicy: { rules: [{ name: 'r', action: 'FailJobSet', ...rule }] },
  });
const coordinated = (coordinator, job = {}, metadata = {}) =>
  jobSet(
    [entry('a', 2, { job: { completions: 3, ...job } })],
    { coordinator: { replicatedJob: 'a', ...coordinator } },
    metadata,
  );
const after = (name) => ({ dependsOn: [{ name, status: 'Ready' }] });
const inPlace = (job) =>
  jobSet([entry('a', 1, { job })], { failurePolicy: { restartStrategy: 'InPlaceRestart' } });
const RESTARTABLE = {
  backoffLimit: 2147483647,
  podReplacementPolicy: 'Failed',
  completions: 2,
  parallelism: 2,
};
const NON_INDEXED = { completionMode: 'NonIndexed' };

function table(rows, world = {}) {
  for (const [name, workload, ...expected] of rows) {
    it(name, () => expect(faults(workload, world)).to.deep.equal(expected));
  }
}

describe('creating a JobSet', () => {
  describe('names and sizes', () =>
    table([
      ['accepts one with no replicated jobs', jobSet(undefined)],
      ['accepts zero replicas', sized({ completions: 0 }, 0)],
      ['accepts a last Job name of 63 characters', sized({}, 10, { name: long(59) })],
      ['refuses a last Job name of 64', sized({}, 11, { name: long(59) }), `Invalid ${FIRST}.name`],
      ['accepts a last pod name of 63', sized({ completions: 10 }, 1, { name: long(51) })],
      [
        'refuses a last pod name of 64',
        sized({ completions: 11 }, 1, { name: long(51) }),
        `Invalid ${FIRST}.name`,
      ],
      [
        'checks no pod name without indexes',
        sized({ completions: 11, ...NON_INDEXED }, 1, { name: long(51) }),
      ],
      ['refuses a name that starts with a digit', one({}, { name: '1js' }), `Invalid ${FIRST}.name`],
      ['allows five characters after generateName', one({}, { name: '', generateName: long(54) })],
      [
        'refuses a generateName with no room for them',
        one({}, { name: '', generateName: long(55) }),
        `Invalid ${FIRST}.name`,
      ],
      ['refuses a bad group name', jobSet([entry('a', 1, { groupName: 'A' })]), `Invalid ${FIRST}.groupName`],
      [
        'refuses a dotted subdomain',
        one({ network: { subdomain: 'a.b' } }),
        'Invalid spec.network.subdomain',
      ],
      ['refuses negative replicas', sized({}, -1), `Invalid ${FIRST}.replicas`],
      ['accepts as many pods as an int32 holds', sized({ parallelism: 2147483647 })],
      ['refuses more pods than that', sized({ parallelism: 2 ** 30 }, 2), `Invalid ${FIRST}.replicas`],
      ['accepts as many Jobs as fit beside the Service', sized({}, 49_999)],
      ['refuses one Job more', jobSet([entry('a', 49_999), entry('b')]), 'Invalid spec.replicatedJobs'],
      ['refuses two billion Jobs', sized({}, 2147483647), 'Invalid spec.replicatedJobs'],
      ['accepts a manager with a domain', one({ managedBy: 'kueue.x-k8s.io/multikueue' })],
      ['refuses a manager without one', one({ managedBy: 'mine' }), 'Invalid spec.managedBy'],
      [
        'refuses a manager of 64 characters',
        one({ managedBy: `a.io/${long(59)}` }),
        'TooLong spec.managedBy',
      ],
    ]));

  describe('references between its parts', () =>
    table([
      ['accepts a dependency on an earlier entry', jobSet([entry('a'), entry('b', 1, after('a'))])],
      [
        'refuses a dependency in the first entry',
        jobSet([entry('a', 1, after('b')), entry('b')]),
        `Forbidden ${FIRST}.dependsOn`,
      ],
      ...[
        ['itself', 'b'],
        ['a later entry', 'c'],
        ['an unknown entry', 'd'],
      ].map(([what, name]) => [
        `refuses a dependency on ${what}`,
        jobSet([entry('a'), entry('b', 1, after(name)), entry('c')]),
        'Invalid spec.replicatedJobs[1].dependsOn[0].name',
      ]),
      [
        'refuses an unknown success target',
        one({ successPolicy: { operator: 'Any', targetReplicatedJobs: ['a', 'b'] } }),
        'NotFound spec.successPolicy.targetReplicatedJobs[1]',
      ],
      [
        'refuses an unknown rule target',
        ruled({ targetReplicatedJobs: ['b'] }),
        `NotFound ${RULE}.targetReplicatedJobs[0]`,
      ],
      ['accepts the last pod as coordinator', coordinated({ jobIndex: 1, podIndex: 2 })],
      [
        'refuses an unknown coordinator',
        coordinated({ replicatedJob: 'b' }),
        'NotFound spec.coordinator.replicatedJob',
      ],
      [
        'refuses coordinator indexes past the end',
        coordinated({ jobIndex: 2, podIndex: 3 }),
        'Invalid spec.coordinator.jobIndex',
        'Invalid spec.coordinator.podIndex',
      ],
      [
        'refuses a negative coordinator index',
        coordinated({ podIndex: -1 }),
        'Invalid spec.coordinator.podIndex',
      ],
      [
        'refuses a coordinator without indexes',
        coordinated({}, NON_INDEXED),
        'Invalid spec.coordinator.replicatedJob',
      ],
      [
        'refuses a coordinator without completions',
        coordinated({}, { completions: undefined }),
        'Invalid spec.coordinator.replicatedJob',
      ],
      [
        'refuses a coordinator address too long for a label',
        coordinated({}, {}, { name: long(29) }),
        'Invalid spec.coordinator',
      ],
    ]));

  describe('failure rules', () =>
    table([
      ['accepts a name of 128 characters with punctuation', ruled({ name: `A,b:c_${long(122)}` })],
      ['refuses a name of 129', ruled({ name: long(129) }), `TooLong ${RULE}.name`],
      ...['1a', 'a-b', 'a:'].map((name) => [
        `refuses the name ${name}`,
        ruled({ name }),
        `Invalid ${RULE}.name`,
      ]),
      [
        'refuses two rules of one name',
        one({ failurePolicy: { rules: [{ name: 'r' }, { name: 'r' }] } }),
        'Duplicate spec.failurePolicy.rules[1].name',
      ],
      [
        'accepts the reasons for which a Job fails',
        ruled({
          onJobFailureReasons: [
            'BackoffLimitExceeded',
            'DeadlineExceeded',
            'FailedIndexes',
            'MaxFailedIndexesExceeded',
            'PodFailurePolicy',
          ],
        }),
      ],
      [
        'refuses any other reason',
        ruled({ onJobFailureReasons: ['OOM'] }),
        `NotSupported ${RULE}.onJobFailureReasons[0]`,
      ],
      [
        'only warns of a pattern that is not RE2',
        ruled({ onJobFailureMessagePatterns: ['(?i)[0-9a-f]{40}', '(?=a)'] }),
        `Warning ${RULE}.onJobFailureMessagePatterns[1]`,
      ],
      ...[
        ['many counted repeats', ['a{1000}'.repeat(1000)], 0],
        ['many wide ranges that ignore case', [`(?i)${'[B-\\x{1E942}]'.repeat(100)}`], 0],
        ['many Unicode classes', ['\\pL'.repeat(1000)], 0],
        ['a long repeated group', [`(${long(100)}){1,1000}`], 0],
        ['patterns that are only too large together', [long(15_000), long(15_000)], 1],
      ].map(([what, onJobFailureMessagePatterns, position]) => [
        `refuses ${what}`,
        ruled({ onJobFailureMessagePatterns }),
        `TooLong ${RULE}.onJobFailureMessagePatterns[${position}]`,
      ]),
      ...['RestartJob', 'RestartJobAndIgnoreMaxRestarts'].map((action) => [
        `refuses ${action} without its gate`,
        ruled({ action }),
        `Forbidden ${RULE}.action`,
      ]),
      [
        'refuses InPlaceRestart without its gate',
        inPlace(RESTARTABLE),
        'Forbidden spec.failurePolicy.restartStrategy',
      ],
    ]));

  describe('with the gates on', () =>
    table(
      [
        ['accepts RestartJob for 1024 replicas', ruled({ action: 'RestartJob' }, 1024)],
        ['refuses RestartJob for 1025', ruled({ action: 'RestartJob' }, 1025), `Invalid ${FIRST}.replicas`],
        ['accepts other actions for 1025', ruled({}, 1025)],
        ['accepts Jobs that can restart in place', inPlace(RESTARTABLE)],
        [
          'refuses unequal completions in place',
          inPlace({ ...RESTARTABLE, completions: 3 }),
          `Invalid ${FIRST}.template.spec.completions`,
        ],
        [
          'lists all that restarting in place lacks',
          inPlace({}),
          ...['backoffLimit', 'podReplacementPolicy', 'completions'].map(
            (name) => `Invalid ${FIRST}.template.spec.${name}`,
          ),
        ],
      ],
      { gates: { RestartJob: true, InPlaceRestart: true } },
    ));

  describe('Job templates', () =>
    table([
      [
        'refuses exclusive placement where no pod leads',
        sized(NON_INDEXED, 1, { annotations: { [TOPOLOGY]: 'rack' } }),
        `Invalid ${FIRST}.template.spec.completionMode`,
      ],
      [
        'needs no leader on reserved nodes',
        sized(NON_INDEXED, 1, { annotations: { [TOPOLOGY]: 'rack', [STRATEGY]: '' } }),
      ],
      [
        "only warns of a Job's own time to live",
        sized({ ttlSecondsAfterFinished: 0 }),
        `Warning ${FIRST}.template.spec.ttlSecondsAfterFinished`,
      ],
    ]));

  it('says which generated name is at fault, and why', () => {
    const [{ message }] = findings(sized({ completions: 11 }, 1, { name: long(51) }));
    expect(message)
      .to.include(`${long(51)}-a-0-10-xxxxx`)
      .and.include('63 characters');
  });
});
