import { existsSync, readFileSync, statSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const ENTRY_FILES = ['src/index.ts', 'src/index.js', 'index.ts', 'index.js', 'index.mjs'];

/** Node's own resolution, as for an import written in `folder`. It would otherwise start from this file. */
export function resolvePackage(name: string, folder: string): string {
  const parentURL = pathToFileURL(join(folder, 'package.json')).href;
  const hooks = registerHooks({
    resolve: (specifier, context, next) => next(specifier, { ...context, parentURL }),
  });
  try {
    return import.meta.resolve(name);
  } finally {
    hooks.deregister();
  }
}

function entryOfFolder(folder: string): string {
  const manifest = join(folder, 'package.json');
  const { name, source, exports, main } = existsSync(manifest)
    ? (JSON.parse(readFileSync(manifest, 'utf8').trim()) as {
        name?: string;
        source?: string;
        exports?: unknown;
        main?: string;
      })
    : {};
  // While a plugin is being written, its build is often older than its source.
  if (source && existsSync(join(folder, source))) return pathToFileURL(join(folder, source)).href;
  // A package that has `exports` can import itself by name.
  if (name && exports) return resolvePackage(name, folder);
  const candidates = typeof exports === 'string' ? [exports] : main ? [main] : ENTRY_FILES;
  const entry = candidates.map((file) => join(folder, file)).find((file) => existsSync(file));
  if (entry) return pathToFileURL(entry).href;
  throw new Error(
    `the folder has no ${candidates.join(', ')}; name the plugin's file in package.json's exports`,
  );
}

/** The URL of the module that a file, a folder or a package name stands for. */
export function locatePlugin(source: string, workingDirectory: string): string {
  if (source === '') throw new Error('give a file, a folder or a package');
  const path = resolve(workingDirectory, source);
  const found = statSync(path, { throwIfNoEntry: false });
  if (found) return found.isDirectory() ? entryOfFolder(path) : pathToFileURL(path).href;
  if (source.startsWith('.') || isAbsolute(source)) throw new Error(`there is no file or folder ${path}`);
  try {
    const url = resolvePackage(source, workingDirectory);
    if (url.startsWith('file:')) return url;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
  }
  throw new Error(`it is neither a file, a folder nor an installed package in ${workingDirectory}`);
}
