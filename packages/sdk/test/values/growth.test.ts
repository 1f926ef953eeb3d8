import { clone, equalByMeaning } from '../../src/index.ts';
import { expectLinear, many } from '../support/growth.ts';

describe('the work of comparing by meaning', () => {
  it('does not repeat a long key for each value below it', () => {
    expectLinear((size) => {
      const value = { ['k'.repeat(size)]: many(size, () => ({})) };
      return equalByMeaning.bind(null, value, clone(value));
    });
  });
});
