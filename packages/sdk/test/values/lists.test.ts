import { expect } from 'chai';
import { upsertBy } from '../../src/index.ts';

describe('upsertBy', () => {
  const [a, b, newA] = [{ name: 'a' }, { name: 'b' }, { name: 'a', value: 'new' }];

  it('appends an item with a new key, also to no list', () => {
    expect(upsertBy(Object.freeze([a]), b, 'name')).to.eql([a, b]);
    expect(upsertBy(undefined, a, 'name')).to.eql([a]);
  });

  it('replaces an item where it stands', () => {
    expect(upsertBy(Object.freeze([a, b]), newA, 'name')).to.eql([newA, b]);
  });

  it('leaves no later namesake that would override the item', () => {
    expect(upsertBy([b, a, a], newA, 'name')).to.eql([b, newA]);
  });
});
