import { expect } from 'chai';
import { chartOf } from '../../bench/chart.ts';
import { parseOptions } from '../../bench/options.ts';
import { linesOf, tableOf } from '../../bench/report.ts';
import { median, percentile } from '../../bench/statistics.ts';

const runsOf = (side, figure, values) => values.map((value) => ({ side, figures: { [figure]: value } }));
const linesFrom = (...runs) => linesOf({ runs: runs.flat() });
const cellsOf = (lines) =>
  tableOf(lines)
    .split('\n')[2]
    .split('|')
    .slice(1, -1)
    .map((cell) => cell.trim());

describe("the benchmark's report", () => {
  const ours = runsOf('coxswain', 'idleMiB', [90, 70, 80]);

  it('gives medians, their spread and their ratio, and judges the ratio', () => {
    const lines = linesFrom(ours, runsOf('upstream', 'idleMiB', [160]));
    expect(cellsOf(lines)).to.eql([
      'Idle: memory, MiB',
      '3',
      '80 (70–90)',
      '160',
      'upstream',
      '0.50',
      '≤ 0.5',
      'yes',
    ]);
    expect(chartOf(lines)).to.include('>0.50</text>');
    expect(linesFrom(ours, runsOf('upstream', 'idleMiB', [100]))[0].isMet).to.equal(false);
  });

  it('gives no verdict on a comparison with a side that did not run', () => {
    expect(cellsOf(linesFrom(ours)).slice(-3)).to.eql(['', '≤ 0.5', '']);
  });

  it('judges what must never happen by the worst run', () => {
    expect(linesFrom(runsOf('coxswain', 'restartWrites', [0, 1, 0]))[0].isMet).to.equal(false);
  });

  for (const [counts, verdict] of [
    [[1, 1, 1], 'yes'],
    [[1, 2, 1], 'no'],
    [[1, 0, 1], 'no'],
  ]) {
    it(`says ${verdict} to ${counts} of what must happen exactly once`, () => {
      expect(cellsOf(linesFrom(runsOf('coxswain', 'stormWarnings', counts))).slice(-2)).to.eql([
        '1',
        verdict,
      ]);
    });
  }

  it('takes a median between two middle values, and a percentile by rank', () => {
    expect(median([10, 1, 2, 4])).to.equal(3);
    expect(percentile([...Array(200).keys()], 99)).to.equal(197);
  });
});

describe("the benchmark's options", () => {
  it('leave upstream out when its programs are absent', () => {
    expect(parseOptions([], ['rest'], false).sides).to.eql(['coxswain', 'tenfold']);
  });

  for (const [argument, message] of [
    ['--sides=upstream', '--sides: upstream needs PEER_BIN'],
    ['--rows=best', '--rows: "best" is not one of rest'],
    ['--scale=0', '--scale: "0" is not a positive number'],
  ]) {
    it(`refuse ${argument}`, () => expect(() => parseOptions([argument], ['rest'], false)).to.throw(message));
  }
});
