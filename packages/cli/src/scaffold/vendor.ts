import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { findAbove } from '../find-above.ts';

/** Puts a tarball of each of our libraries into a folder, since they are on no registry. */
export async function vendorLibraries(folder: string): Promise<void> {
  const root = dirname(dirname(findAbove('bin/coxswain')));
  const packer = join(root, 'hack/pack/main.ts');
  await mkdir(folder);
  if (existsSync(packer)) {
    // A checkout packs afresh, since its dist/ may be older than its source.
    await promisify(execFile)(process.execPath, [packer, '--libraries', folder]);
    return;
  }
  const shipped = findAbove('dist/vendor');
  for (const file of await readdir(shipped)) await copyFile(join(shipped, file), join(folder, file));
}
