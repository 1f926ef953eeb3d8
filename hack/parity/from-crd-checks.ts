import { globSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Outcome } from './report.ts';
import { UPSTREAM_DIRECTORY } from './upstream.ts';

export interface FromCrdCheck {
  name: string;
  file: string;
}

export function fromCrdChecks(): FromCrdCheck[] {
  return globSync('**/crds/*.yaml', { cwd: UPSTREAM_DIRECTORY })
    .sort()
    .map((file) => ({ name: `from-crd-${basename(file, '.yaml')}`, file: join(UPSTREAM_DIRECTORY, file) }));
}

/** Each CRD must give a package that type-checks, passes its tests, renders its example and has a bundle that fits a ConfigMap. */
export async function checkFromCrds(checks: FromCrdCheck[]): Promise<Outcome[]> {
  if (checks.length === 0) return [];
  const { packageFromCrd } = await import('../../packages/cli/src/scaffold/from-crd/index.ts');
  const { layOut, renderExample, runOfflineTests, typeErrorsIn } = await import('./scaffolded.ts');
  const scratch = await mkdtemp(join(tmpdir(), 'coxswain-from-crd-'));
  const faults = new Map<string, string>();
  try {
    for (const { name, file } of checks) {
      try {
        await layOut(join(scratch, name), (await packageFromCrd({ fromCrd: file })).files);
        await runOfflineTests(join(scratch, name));
        await renderExample(join(scratch, name));
      } catch (error) {
        faults.set(name, (error as Error).message);
      }
    }
    const names = checks.map(({ name }) => name).filter((name) => !faults.has(name));
    const errors = typeErrorsIn(names.map((name) => join(scratch, name)));
    for (const [index, name] of names.entries()) {
      if (errors[index]?.length) faults.set(name, errors[index].join(''));
    }
  } finally {
    await rm(scratch, { recursive: true });
  }
  return checks.map(({ name }) => ({ check: name, differences: [], error: faults.get(name) }));
}
