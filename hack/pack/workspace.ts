import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

export interface PackageManifest {
  name: string;
  version: string;
  bin?: Record<string, string>;
  /** Each leads to a TypeScript file. */
  exports?: Record<string, string>;
  /** What is packed as it is, beside the compiled source. */
  files?: string[];
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export interface Library {
  folder: string;
  manifest: PackageManifest;
  /** The source file behind each public name. An `./internal` entry is packed too, but promises nothing. */
  entries: Map<string, string>;
}

export function manifestIn(folder: string): PackageManifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as PackageManifest;
}

/** The packages that others may import. */
export function libraries(root = ROOT): Library[] {
  return globSync('{packages,plugins}/*/package.json', { cwd: root })
    .sort()
    .flatMap((file) => {
      const folder = join(root, dirname(file));
      const manifest = manifestIn(folder);
      const entries = Object.entries(manifest.exports ?? {})
        .filter(([subpath]) => subpath !== './internal')
        .map(([subpath, source]) => [join(manifest.name, subpath), join(folder, source)] as const);
      return entries.length > 0 ? { folder, manifest, entries: new Map(entries) } : [];
    });
}
