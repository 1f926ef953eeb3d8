import { realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ROOT } from '../../../hack/pack/workspace.ts';

const buildIn = (name, folder) => ({
  name,
  folder,
  path: (file) => join(folder, file),
  import: (file) => import(join(folder, file)),
});

export const current = buildIn('this build', ROOT);

/** Declares the same tests for each release, which `make` has built. */
export function describeReleases(title, declare) {
  const folders = process.env.COXSWAIN_RELEASES?.split(' ');
  if (!folders) throw new Error("These tests need the releases: run 'make test-upgrade'.");
  for (const folder of folders) {
    const release = buildIn(basename(folder), realpathSync(folder));
    describe(`${title} ${release.name}`, () => declare(release));
  }
}
