import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { ROOT } from './workspace.ts';
import type { PackageManifest } from './workspace.ts';

function catalog(): Record<string, string> {
  const workspace = readFileSync(join(ROOT, 'pnpm-workspace.yaml'), 'utf8');
  return (parse(workspace) as { catalog: Record<string, string> }).catalog;
}

/**
 * A library's package.json as npm must see it. Our own packages become optional peers, which npm never
 * fetches: they are on no registry, so whatever one served under their names would be a stranger's.
 */
export function publishedManifest(manifest: PackageManifest): object {
  const { exports = {}, dependencies = {}, devDependencies, files, ...rest } = manifest;
  const versions = catalog();
  const ours = Object.keys(dependencies).filter((name) => dependencies[name]?.startsWith('workspace:'));
  const others = Object.entries(dependencies).filter(([name]) => !ours.includes(name));
  return {
    ...rest,
    exports: Object.fromEntries(
      Object.entries(exports).map(([subpath, source]) => [subpath, source.replace(/\.ts$/, '.js')]),
    ),
    dependencies: Object.fromEntries(
      others.map(([name, version]) => [name, version === 'catalog:' ? versions[name] : version]),
    ),
    peerDependencies: Object.fromEntries(ours.map((name) => [name, manifest.version])),
    peerDependenciesMeta: Object.fromEntries(ours.map((name) => [name, { optional: true }])),
  };
}
