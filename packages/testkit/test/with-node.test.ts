import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';

describe('coxswain-with-node', () => {
  const tools = process.env.COXSWAIN_TOOLS_DIR ?? join(import.meta.dirname, '../../../.tools');
  let folder: string;

  beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'with node '))));
  afterEach(() => rmSync(folder, { recursive: true }));

  const chosenNode = () =>
    execFileSync(join(import.meta.dirname, '../bin/coxswain-with-node'), ['sh', '-c', 'command -v node'], {
      encoding: 'utf8',
      env: { ...process.env, PATH: `${folder}:${process.env.PATH}`, COXSWAIN_TOOLS_DIR: tools },
    }).trim();

  it('keeps a Node that is new enough', () => {
    symlinkSync(process.execPath, join(folder, 'node'));
    expect(chosenNode()).to.equal(join(folder, 'node'));
  });

  it('puts the pinned Node before one that fails the version check', () => {
    writeFileSync(join(folder, 'node'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
    expect(realpathSync(chosenNode())).to.equal(realpathSync(join(tools, 'bin/node')));
  });
});
