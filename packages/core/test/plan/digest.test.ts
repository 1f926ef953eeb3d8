import { expect } from 'chai';
import { digestOf } from '../../src/plan/digest.ts';

describe('a digest', () => {
  const inMaps = {
    labels: { a: '' },
    limits: { cpu: '1000m', x: { y: 1 } },
    list: [{ labels: { b: '' } }],
    requests: [{ cpu: '1000m' }],
  };
  for (const [value, stored] of [
    [{}, '47DEQpj8HBSa'],
    [[[], {}, null, '', 0, false], 's0fjJe4SFCnZ'],
    [{ b: { c: {}, d: [] }, a: [{ x: '' }, 1] }, 'Kt2OFm8neZtO'],
    [inMaps, 'skAsTreXao2a'],
  ]) {
    it(`of ${JSON.stringify(value)} is the one that version 1 records hold`, () => {
      expect(digestOf(value, 1)).to.equal(stored);
    });
  }

  it('covers a field nested as deep as the API server allows', () => {
    for (const version of [1, 2]) {
      const digestWith = (leaf) =>
        digestOf(JSON.parse('{"a":['.repeat(5000) + leaf + ']}'.repeat(5000)), version);
      expect(digestWith('{"b":""}')).to.equal(digestWith('{}')).and.not.equal(digestWith(1));
    }
  });
});
