import { expect } from 'chai';
import { suspectsOf } from '../../src/restarts/verdict.ts';

const now = new Date(100_000);
const job = (name, conditions = {}) => ({
  metadata: { name },
  status: {
    conditions: Object.entries(conditions).map(([type, second]) => ({
      type,
      status: 'True',
      lastTransitionTime: new Date(second * 1000).toISOString(),
    })),
  },
});

describe('the Jobs that a JobSet blames', () => {
  const [victim, slow, running] = [
    job('victim', { FailureTarget: 14, Failed: 14 }),
    job('slow', { FailureTarget: 8 }),
    job('running'),
  ];
  const later = new Date(105_000);
  for (const [what, current, first, rules, expected] of [
    ['the first to be bound to fail, though another has failed', [victim, slow], undefined, [], [slow]],
    ['the one with the first failed pod', [victim, slow], { children: [victim] }, [], [victim]],
    [
      'none yet, while that one has no verdict for the rules',
      [victim, running],
      { children: [running], settlesAt: later },
      [{}],
      later,
    ],
    [
      'the other at once, where there are no rules',
      [victim, running],
      { children: [running], settlesAt: later },
      [],
      [victim],
    ],
    [
      'the other, once the wait is over',
      [victim, running],
      { children: [running], settlesAt: now },
      [{}],
      [victim],
    ],
  ]) {
    it(`are ${what}`, () => {
      const failing = current
        .filter(({ status }) => status.conditions.length > 0)
        .map((each) => ({ job: each }));
      const found = suspectsOf(
        { spec: { failurePolicy: { rules } } },
        { failing, current },
        { now, firstFailed: first && (() => first) },
      );
      expect(found instanceof Date ? found : found.map((each) => each.job)).to.eql(expected);
    });
  }
});
