import { expect } from 'chai';
import { tableOf } from '../../conformance/table.ts';

describe('the table of promises', () => {
  it('tells a kept promise from a broken one and from one that was not tried', () => {
    const table = tableOf([
      { plugin: 'beta', check: 'Quiet', passed: false },
      { plugin: 'alpha', check: 'Quiet', passed: true },
      { plugin: 'alpha', check: 'Crash anywhere', passed: true, faultPoints: { tried: 40, merged: 1 } },
    ]);
    expect(table.split('\n')).to.eql([
      'Promise              alpha  beta',
      'Quiet                kept   BROKEN',
      'Crash anywhere       kept   -',
      'Fault points tried   40     -',
      '  on a merged write  1      -',
    ]);
  });
});
