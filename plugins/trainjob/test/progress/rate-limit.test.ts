import { expect } from 'chai';
import { RateLimit } from '../../src/progress/rate-limit.ts';

describe('a rate limit', () => {
  it('bounds its memory by forgetting the key that was idle longest', () => {
    const limit = new RateLimit({ perSecond: 1, burst: 1 });
    const allows = (key) => limit.allows(key, new Date(0));
    expect([allows('idle'), allows('idle'), allows('busy')]).to.eql([true, false, true]);
    for (let index = 0; index < 5000; index++)
      expect([allows(`${index}`), allows('busy')]).to.eql([true, false]);
    expect(allows('idle')).to.equal(true);
  });
});
