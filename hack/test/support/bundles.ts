import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFile } from './deploy-tools.ts';

export const exampleNamed = (name) => join(import.meta.dirname, '../../../examples/plugins', name);

/** Text that compresses no better than base64 does, and is the same each time. */
export function noise(length) {
  return createHash('shake256', { outputLength: length }).digest('base64').slice(0, length);
}

/** A file outside any package, with an extension that needs no import. */
export function bundleFile(name, more = '', file = 'index.mjs') {
  const folder = `${scratchFile('')}-bundle`;
  mkdirSync(folder);
  const extension = `{ contractVersion: 1, name: '${name}', extends: 'mpijob', apply: (plugin) => plugin }`;
  writeFileSync(join(folder, file), `export default ${extension};\n${more}`);
  return join(folder, file);
}
