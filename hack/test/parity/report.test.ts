import { expect } from 'chai';
import { report } from '../../parity/report.ts';

describe('the parity report', () => {
  const added = {
    check: 'sweep-a',
    differences: [{ path: 'jobs/a.args[0]', ours: 'x', upstream: undefined }],
  };
  const same = { check: 'sweep-a', differences: [] };
  const entry = { check: 'sweep-*', path: 'jobs/*.args[0]', change: 'added', reason: 'It is safer.' };

  it('passes a listed difference and prints its path and reason', () => {
    const { lines, failed } = report([added], [entry], []);
    expect(failed).to.equal(0);
    expect(lines.join('\n')).to.include('It is safer.').and.include('added jobs/a.args[0]');
    expect(lines.at(-1)).to.equal('1 passed, 0 failed');
  });

  it('fails any other difference and prints both sides', () => {
    const { lines } = report([added], [], []);
    expect(lines.join('\n')).to.match(/ours: +"x"\n +upstream: absent\n0 passed, 1 failed$/);
  });

  it('does not let an entry excuse another check, path or kind of change', () => {
    for (const other of [{ check: 'sweep-b' }, { path: 'jobs/*.args' }, { change: 'removed' }]) {
      expect(report([added], [{ ...entry, ...other }], []).lines[0]).to.equal('FAIL sweep-a');
    }
  });

  it('fails an entry that explains nothing', () => {
    expect(report([same], [entry], []).lines.at(-1)).to.equal('1 passed, 1 failed');
  });

  it('spares such an entry when a check that it may explain was not run', () => {
    expect(report([same], [entry], ['sweep-b']).failed).to.equal(0);
  });

  it('fails a check that could not be made, once', () => {
    const { lines } = report([{ ...same, error: 'It was refused.' }], [entry], []);
    expect(lines.map((line) => line.trim())).to.eql([
      'FAIL sweep-a',
      'It was refused.',
      '0 passed, 1 failed',
    ]);
  });
});
