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

  it('adds up the fault points of all promises', () => {
    const lines = tableOf([
      { plugin: 'alpha', check: 'Crash anywhere', passed: true, faultPoints: { tried: 40, merged: 0 } },
      { plugin: 'alpha', check: 'Quota is true', passed: true, faultPoints: { tried: 62, merged: 3 } },
    ]).split('\n');
    expect(lines.slice(-2)).to.eql(['Fault points tried   102', '  on a merged write  3']);
  });

  it('gives the reason why a promise does not apply, and does not call it kept', () => {
    const lines = tableOf([
      { plugin: 'alpha', check: 'No gap', notApplicable: 'it has no suspension' },
    ]).split('\n');
    expect(lines[1]).to.match(/^No gap +n\/a$/);
    expect(lines.at(-1)).to.equal('No gap does not apply to alpha: it has no suspension');
  });
});
