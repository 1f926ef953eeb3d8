import { expect } from 'chai';
import * as fc from 'fast-check';
import { jobName, parseJobName } from '../src/names.ts';
import { compilePattern, patternSize } from '../src/restarts/patterns.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units) });

describe('given any input,', () => {
  const name = textOf(...'a01-');
  const jobSet = { metadata: { name: 'a-0' } };

  it("a Job's name gives back its replicated job and index, and no other name does", async () => {
    const property = fc.property(name, fc.nat(), name, (entryName, index, ending) => {
      expect(parseJobName(jobSet, jobName(jobSet, entryName, index))).to.eql({ entryName, index });
      const parsed = parseJobName(jobSet, `a-0${ending}`);
      if (parsed) expect(jobName(jobSet, parsed.entryName, parsed.index)).to.equal(`a-0${ending}`);
    });
    await fc.assert(property, SEEDED);
  });

  it('a message pattern has a size, and either compiles or says why it matches nothing', async () => {
    const pattern = textOf(
      ...['(', ')', '(a)', '(?i)', '(?P<n>', '[', ']', '[a-é]', '[:alpha:]', '{', '{9}', '{2,1000}', '{3,}'],
      ...['\\', '\\Q', '\\E', '\\pL', '\\x{', '\ud800', ...'a.|*+?^$'],
    );
    const property = fc.property(pattern, fc.constantFrom(1, 1, 1, 50, 2000), (piece, times) => {
      const text = piece.repeat(times);
      expect(patternSize(text)).to.be.at.least(text.length);
      const { fault, isFoundIn } = compilePattern(text);
      expect(isFoundIn('aaa')).to.be.oneOf(fault === undefined ? [true, false] : [false]);
    });
    await fc.assert(property, SEEDED);
  });
});
