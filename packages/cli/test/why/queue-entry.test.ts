import { expect } from 'chai';
import { lastEvictionOf, reasonForWaiting, stateOfEntry } from '../../src/why/queue-entry.ts';

const TIME = '2030-01-01T00:00:00Z';
const is = (type, reason = type, message = '') => ({
  type,
  status: 'True',
  reason,
  message,
  lastTransitionTime: TIME,
});
const not = (type, reason?, message?) => ({ ...is(type, reason, message), status: 'False' });
const entry = (conditions, status = {}, spec = {}) => ({ spec, status: { conditions, ...status } });
const counted = (...reasons) => ({ schedulingStats: { evictions: reasons.map((reason) => ({ reason })) } });

describe('what a Kueue Workload says', () => {
  const admitted = [is('QuotaReserved'), is('Admitted')];
  const released = [not('QuotaReserved', 'Pending', 'too slow'), is('Evicted'), not('Requeued')];
  const admissionChecks = [
    { name: 'budget', state: 'Ready', message: 'granted' },
    { name: 'nodes', state: 'Pending', message: 'being provisioned' },
    { name: 'silent', state: 'Pending' },
  ];

  for (const [title, workload, state, reason] of [
    ['a new one', {}, 'pending', undefined],
    ['one that does not fit', entry([not('QuotaReserved', 'Pending', 'no GPUs')]), 'pending', 'no GPUs'],
    [
      'one with open checks',
      entry([is('QuotaReserved')], { admissionChecks }),
      'reserved',
      'nodes: being provisioned, silent',
    ],
    ['an admitted one', entry(admitted), 'admitted', undefined],
    ['an evicted one that has its quota still', entry([...admitted, is('Evicted')]), 'evicted', undefined],
    [
      'one that backs off',
      entry(released, { requeueState: { requeueAt: TIME } }),
      'pending',
      `too slow (backing off until ${TIME})`,
    ],
    ['a deactivated one', entry(released, {}, { active: false }), 'deactivated', undefined],
    ['a finished one', entry([...admitted, is('Finished')]), 'finished', undefined],
  ]) {
    it(`of the wait of ${title}`, () => {
      expect([stateOfEntry(workload), reasonForWaiting(workload)]).to.eql([state, reason]);
    });
  }

  const past = not('Evicted', 'QuotaReserved', 'Previously: made room');
  for (const [title, workload, expected] of [
    ['none', entry(admitted), undefined],
    [
      'one that stands',
      entry([is('Evicted', 'Preempted', 'made room')]),
      { reason: 'Preempted', message: 'made room', time: TIME },
    ],
    [
      'the only sort that it has had',
      entry([past, is('Requeued', 'BackoffFinished')], counted('PodsReadyTimeout', 'PodsReadyTimeout')),
      { reason: 'PodsReadyTimeout', message: 'made room' },
    ],
    [
      'the one that requeued it',
      entry([past, is('Requeued', 'Preempted')], counted('Deactivated', 'Preempted', 'NodeFailures')),
      { reason: 'Preempted', message: 'made room' },
    ],
    [
      'one whose reason is lost',
      entry([past, is('Requeued', 'Reactivated')], counted('Deactivated', 'Preempted')),
      { reason: undefined, message: 'made room' },
    ],
  ]) {
    it(`of its last eviction, for ${title}`, () => expect(lastEvictionOf(workload)).to.eql(expected));
  }
});
