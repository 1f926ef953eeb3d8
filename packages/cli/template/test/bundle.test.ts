import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import plugin from '../src/index.ts';

describe('the bundle', () => {
  it('loads with nothing beside it', async () => {
    const root = join(import.meta.dirname, '..');
    execFileSync(process.execPath, ['build.js'], { cwd: root });
    const folder = mkdtempSync(join(tmpdir(), 'plugin-'));
    try {
      copyFileSync(join(root, 'dist/index.mjs'), join(folder, 'index.mjs'));
      const bundled = await import(pathToFileURL(join(folder, 'index.mjs')).href);
      expect(bundled.default.name).to.equal(plugin.name);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});
