import { expect } from 'chai';
import { MAX_PATTERN_SIZE, patternSize } from '../../src/restarts/patterns.ts';

const long = 'a'.repeat(100);

describe('the size of a message pattern', () => {
  for (const pattern of [
    String.raw`exit code 137(.|\n){0,1000}OOMKilled`,
    String.raw`(\w+\s?){1,50}: (\d+,?){1,20}`,
    `${long}(b){1000}`,
  ]) {
    it(`counts only the repeated group of ${pattern.slice(-40)}`, () => {
      expect(patternSize(pattern)).to.be.below(MAX_PATTERN_SIZE);
    });
  }

  const disguises = {
    'in plain sight': `(${long}){1000}`,
    nested: `((${long}){30}){30}`,
    'behind a bracket in a class': `(${long}[(]){1000}`,
    'behind a bracket in a named class': `(${long}[[:alpha:](]){1000}`,
    'behind an escaped bracket': `(${long}\\(){1000}`,
    'behind a quoted bracket': `(${long}\\Q(\\E){1000}`,
    'behind flags': `(${long})(?i){1000}`,
    'behind an empty quotation': `(${long})\\Q\\E{1000}`,
    'spread over many atoms': 'a{1000}'.repeat(21),
  };
  for (const [disguise, pattern] of Object.entries(disguises)) {
    it(`finds a large repeat ${disguise}`, () => expect(patternSize(pattern)).to.be.above(MAX_PATTERN_SIZE));
  }
});
