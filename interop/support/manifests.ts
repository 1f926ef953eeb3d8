import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Manifest } from '@coxswain/sdk';
import { parseAllDocuments } from 'yaml';

/** The objects in a YAML file, or in all YAML files of a folder. */
export async function readManifests(path: string): Promise<Manifest[]> {
  if ((await stat(path)).isDirectory()) {
    const files = (await readdir(path)).filter((file) => file.endsWith('.yaml'));
    return (await Promise.all(files.map((file) => readManifests(join(path, file))))).flat();
  }
  const documents = parseAllDocuments(await readFile(path, 'utf8'));
  return documents.flatMap((document) => (document.toJS() as Manifest | null) ?? []);
}
