// Reads the reference data, which is kept beside the repository and is never copied into it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Manifest } from '@coxswain/sdk';
import { parseAllDocuments, visit } from 'yaml';
import type { Recording } from './compare-children.ts';

export const UPSTREAM_DIRECTORY = resolve(import.meta.dirname, '../../../shared/upstream');

/** Those that have `crds` and `examples`. */
const FOLDERS = ['.', 'kubeflow-v1'];

export interface Example {
  name: string;
  file: string;
  manifests: Manifest[];
  /** Absent where upstream makes nothing from the example. */
  recording?: Recording;
}

function manifestsIn(file: string): Manifest[] {
  const text = readFileSync(file, 'utf8');
  // YAML 1.1, as kubectl reads it: `0644` is octal and `yes` is true.
  const documents = parseAllDocuments(text, { version: '1.1' });
  if (!text.endsWith('\n')) {
    // This parser ends a block of text with a line break even where the file has none. The recordings do not.
    visit(documents.at(-1) ?? null, {
      Scalar(_key, node) {
        if (node.type === 'BLOCK_LITERAL' && node.range?.[1] === text.length)
          node.value = String(node.value).replace(/\n$/, '');
      },
    });
  }
  return documents
    .map((document) => document.toJS() as Manifest | null)
    .filter((manifest) => manifest !== null);
}

function yamlFilesIn(folder: string): string[] {
  const directory = join(UPSTREAM_DIRECTORY, folder);
  return readdirSync(directory)
    .filter((name) => name.endsWith('.yaml'))
    .sort()
    .map((name) => join(directory, name));
}

export function upstreamCrd(group: string, plural: string): Manifest | undefined {
  const files = FOLDERS.map((folder) => join(UPSTREAM_DIRECTORY, folder, 'crds', `${group}_${plural}.yaml`));
  const file = files.find(existsSync);
  return file ? manifestsIn(file)[0] : undefined;
}

export function upstreamRuntimes(): Manifest[] {
  return yamlFilesIn('runtimes').flatMap(manifestsIn);
}

export function upstreamExamples(): Example[] {
  const files = FOLDERS.flatMap((folder) => yamlFilesIn(join(folder, 'examples')));
  return files.map((file) => {
    const recorded = file.replace(/\.yaml$/, '.children.json');
    return {
      name: basename(file, '.yaml'),
      file,
      manifests: manifestsIn(file),
      recording: existsSync(recorded) ? (JSON.parse(readFileSync(recorded, 'utf8')) as Recording) : undefined,
    };
  });
}
