import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { timesTable } from '../../mocha/times-table.ts';
import { ROOT } from '../../pack/workspace.ts';

describe('the time of each test file', () => {
  it('is listed with the slowest last, and summed', () => {
    const table = timesTable([
      { file: 'slow.ts', seconds: 12.34, cpuSeconds: 1 },
      { file: 'quick.ts', seconds: 0.5, cpuSeconds: 2 },
    ]);
    expect(table.split('\n')).to.eql([
      '  Seconds     CPU  File',
      '      0.5     2.0  quick.ts',
      '     12.3     1.0  slow.ts',
      '     12.8     3.0  all files',
    ]);
  });

  it('follows the count of a parallel run, with a row for each file', () => {
    const cwd = mkdtempSync(join(tmpdir(), 'coxswain-mocha-'));
    try {
      const files = ['a.cjs', 'b.cjs', 'c.cjs'];
      for (const file of files) writeFileSync(join(cwd, file), "describe('x', () => it('y', () => {}));");
      const mocha = join(ROOT, 'node_modules/mocha/bin/mocha.js');
      const flags = ['--parallel', '--jobs=2', `--require=${join(ROOT, 'hack/mocha/file-times.ts')}`];
      const output = execFileSync(process.execPath, [mocha, ...flags, ...files], { cwd, env: {} });
      const [, table] = String(output).split('3 passing');
      expect(table.match(/(?<=^ +\d+\.\d +\d+\.\d {2})\w\.cjs$/gm)).to.have.members(files);
    } finally {
      rmSync(cwd, { recursive: true });
    }
  });
});
