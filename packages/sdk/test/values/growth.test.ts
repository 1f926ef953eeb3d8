import { clone, equalByMeaning } from '../../src/index.ts';
import { canonicalText } from '../../src/internal.ts';
import { expectLinear, many } from '../support/growth.ts';

describe('the work of comparing by meaning', () => {
  it('does not repeat a long key for each value below it', () => {
    expectLinear((size) => {
      const value = { ['k'.repeat(size)]: many(size, () => ({})) };
      return equalByMeaning.bind(null, value, clone(value));
    });
  });

  it('does not copy canonical text for each level above it', () => {
    expectLinear((size) => {
      const value = many(size, () => 'k'.repeat(50)).reduce((inner, text) => ({ text, inner }), {});
      return canonicalText.bind(null, value);
    });
  });
});
