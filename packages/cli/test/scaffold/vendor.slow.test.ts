import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { scaffold } from '../../src/scaffold/scaffold.ts';

describe('coxswain new-plugin', () => {
  let folder: string;

  before(() => void (folder = mkdtempSync(join(tmpdir(), 'scaffold-'))));
  after(() => rmSync(folder, { recursive: true }));

  it('packs, in a checkout, every library that the new package names', async () => {
    mkdirSync(join(folder, '.git'));
    await scaffold(folder, { kind: 'Sweep', group: 'example.com' });
    const named = readFileSync(join(folder, 'package.json'), 'utf8').match(/(?<=file:vendor\/)[^"]+/g);
    expect(named).to.have.length(4);
    expect(readdirSync(join(folder, 'vendor'))).to.include.members(named);
  });
});
