import { expect } from 'chai';
import { findCondition, isConditionTrue, setCondition, timestamp, withConditions } from '../src/index.ts';

describe('conditions', () => {
  const now = new Date('2030-01-02T03:04:05.999Z');
  const stored = (type, status) =>
    Object.freeze({
      type,
      status,
      reason: 'Old',
      message: 'old',
      lastTransitionTime: '2020-01-01T00:00:00Z',
    });
  const update = (type, status) => ({ type, status, reason: 'New', message: 'new' });

  for (const [title, before, status, expected] of [
    ['adds a false condition', undefined, false, ['False', '2030-01-02T03:04:05Z']],
    ['adds an unknown condition', [], 'Unknown', ['Unknown', '2030-01-02T03:04:05Z']],
    ['keeps the time while the status stays', [stored('A', 'True')], true, ['True', '2020-01-01T00:00:00Z']],
    ['moves the time with the status', [stored('A', 'Unknown')], false, ['False', '2030-01-02T03:04:05Z']],
  ]) {
    it(`setCondition ${title}`, () => {
      expect(setCondition(before, { ...update('A', status), observedGeneration: 3 }, now)).to.eql([
        { ...update('A', expected[0]), lastTransitionTime: expected[1], observedGeneration: 3 },
      ]);
    });
  }

  it('setCondition keeps the order and other writers, and drops a generation that is not given', () => {
    const before = Object.freeze([
      { ...stored('A', 'True'), observedGeneration: 1, extra: 1 },
      stored('B', 'True'),
    ]);
    expect(setCondition(before, update('A', true), now)).to.eql([
      { ...stored('A', 'True'), ...update('A', 'True'), extra: 1 },
      before[1],
    ]);
  });

  it('cuts a time to whole seconds', () => {
    expect(timestamp(now)).to.equal('2030-01-02T03:04:05Z');
  });

  it('finds a condition by type, and takes only True for true', () => {
    const all = [stored('A', 'True'), stored('B', 'Unknown')];
    expect(findCondition(all, 'B')).to.equal(all[1]);
    expect(['A', 'B', 'C'].map((type) => isConditionTrue(all, type))).to.eql([true, false, false]);
    expect(isConditionTrue(undefined, 'A')).to.equal(false);
  });

  it('appends a new true condition', () => {
    expect(withConditions([stored('A', 'True')], [update('B', true)], now)).to.eql([
      stored('A', 'True'),
      { ...update('B', 'True'), lastTransitionTime: timestamp(now) },
    ]);
  });

  it('does not add a condition that was never true', () => {
    expect(withConditions(undefined, [update('A', false)], now)).to.eql([]);
  });

  it('changes a status where the condition stands, and moves its time', () => {
    expect(withConditions([stored('A', 'True'), stored('B', 'True')], [update('A', false)], now)).to.eql([
      { ...update('A', 'False'), lastTransitionTime: timestamp(now) },
      stored('B', 'True'),
    ]);
  });

  it('keeps the time and unknown fields when only the words change', () => {
    expect(withConditions([{ ...stored('A', 'True'), extra: 1 }], [update('A', true)], now)).to.eql([
      { ...stored('A', 'True'), reason: 'New', message: 'new', extra: 1 },
    ]);
  });

  it('applies updates in order', () => {
    const updates = [update('A', true), update('B', true), update('A', false)];
    const result = withConditions(Object.freeze([]), updates, now);
    expect(result.map(({ type, status }) => `${type}=${status}`)).to.eql(['A=False', 'B=True']);
  });
});
