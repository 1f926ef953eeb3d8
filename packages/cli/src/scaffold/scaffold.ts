import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { findAbove } from '../find-above.ts';
import { fillerFor } from './placeholders.ts';
import type { NewKind } from './placeholders.ts';
import { vendorLibraries } from './vendor.ts';

/** The text of each file, by its path in the package. */
export type Files = Map<string, string>;

/** npm leaves a .gitignore out of a package, so the template spells a leading dot as an underscore. */
export async function readTemplate(fill: (text: string) => string): Promise<Files> {
  const template = dirname(findAbove('template/example.yaml'));
  const files = new Map<string, string>();
  for (const entry of await readdir(template, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    files.set(relative(template, path).replace(/^_/, '.'), fill(await readFile(path, 'utf8')));
  }
  return files;
}

async function entriesOf(folder: string): Promise<string[]> {
  try {
    return await readdir(folder);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return [];
    throw code === 'ENOTDIR' ? new Error(`${folder} is not a folder`) : error;
  }
}

/** Writes a plugin package. It overwrites nothing, and a failure leaves nothing that would block a second try. */
export async function writePackage(folder: string, files: Files): Promise<void> {
  if (folder === '') throw new Error('the folder needs a name; use . for this one');
  const ours = new Set([...files.keys(), 'vendor'].map((file) => file.split('/', 1).join()));
  const clashes = (await entriesOf(folder)).filter((entry) => ours.has(entry));
  if (clashes.length > 0) throw new Error(`${folder} already has ${clashes.join(', ')}; choose a new folder`);

  try {
    for (const [file, text] of files) {
      await mkdir(dirname(join(folder, file)), { recursive: true });
      await writeFile(join(folder, file), text);
    }
    await vendorLibraries(join(folder, 'vendor'));
  } catch (error) {
    for (const entry of ours) await rm(join(folder, entry), { recursive: true, force: true });
    throw error;
  }
}

/** Writes the package of a new kind. */
export async function scaffold(folder: string, names: NewKind): Promise<void> {
  await writePackage(folder, await readTemplate(fillerFor(names)));
}
