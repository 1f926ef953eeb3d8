import { upsertBy } from '@coxswain/sdk';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { upsertAll } from '../../src/build/upsert.ts';

describe('upserting many items at once', () => {
  it('gives what upserting each in turn does, also with repeated names', async () => {
    const list = fc.array(fc.record({ name: fc.constantFrom('a', 'b', 'c', 'd'), value: fc.nat() }));
    const property = fc.property(list, list, (base, items) => {
      const inTurn = items.reduce((all, item) => upsertBy(all, item, 'name'), base);
      expect(upsertAll(base, items, 'name')).to.eql(inTurn);
    });
    await fc.assert(property, { seed: 1 });
  });
});
