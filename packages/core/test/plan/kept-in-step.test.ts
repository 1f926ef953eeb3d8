import { expect } from 'chai';
import { expectLinear, many } from '../../../sdk/test/support/growth.ts';
import { GuardedPatch } from '../../src/plan/guarded-patch.ts';
import { keepInStep } from '../../src/plan/kept-in-step.ts';

function isInStep(stored, wanted) {
  const patch = new GuardedPatch({ spec: stored });
  keepInStep(patch, ['spec'], { stored: { spec: stored }, wanted: { spec: wanted }, hasChanged: false });
  return patch.isEmpty;
}

describe('a field that is kept in step', () => {
  it('may be nested as deep as the API server allows', () => {
    const nested = (value) => many(9000).reduce((inner) => ({ inner }), value);
    expect(isInStep(nested({ count: 1, added: 2 }), nested({ count: 1 }))).to.equal(true);
    expect(isInStep(nested({ count: 2 }), nested({ count: 1 }))).to.equal(false);
  });

  it('takes linear work for many values under a long key', () => {
    expectLinear((size) => {
      const spec = () => ({ ['k'.repeat(100 * size)]: many(size) });
      const [stored, wanted] = [spec(), spec()];
      return () => isInStep(stored, wanted);
    });
  });
});
