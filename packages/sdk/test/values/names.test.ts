import { expect } from 'chai';
import {
  dns1035LabelFault,
  dns1123LabelFault,
  dns1123SubdomainFault,
  domainPrefixedPathFault,
  labelValueFault,
} from '../../src/index.ts';

const long = (length) => 'a'.repeat(length);

describe('name checks', () => {
  for (const { check, good, bad } of [
    {
      check: dns1035LabelFault,
      good: ['a', 'a-1', long(63)],
      bad: ['', '1a', 'a-', 'A', 'a.b', 'a\n', long(64)],
    },
    { check: dns1123LabelFault, good: ['1a', 'a-1', long(63)], bad: ['', '-a', 'a_b', 'a.b', long(64)] },
    {
      check: dns1123SubdomainFault,
      good: ['a.b-c.1', long(253)],
      bad: ['', 'a..b', '.a', 'a-.b', 'A.b', long(254)],
    },
    { check: labelValueFault, good: ['', 'A_b.c-1', long(63)], bad: ['_a', 'a.', 'a/b', 'é', long(64)] },
    {
      check: domainPrefixedPathFault,
      good: ['example.com/queue', 'a/b/c', 'a.io/X_y~%20:='],
      bad: ['', 'queue', '/queue', 'example.com/', 'Example.com/queue', 'a.io/b c', 'a.io/b?c', 'a.io/b@c'],
    },
  ]) {
    it(`${check.name} finds a fault in the bad texts and only in them`, () => {
      expect([...good, ...bad].filter((text) => check(text) !== undefined)).to.eql(bad);
    });
  }

  it('says by how much a name is too long', () => {
    expect(dns1035LabelFault(long(70))).to.equal('must be no more than 63 characters, but has 70');
  });
});
