import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { OfflinePlugins } from '@coxswain/core/internal';
import { parseJson } from '@coxswain/sdk';
import { readObjects } from '../../src/files/objects.ts';
import { builtInPlugins } from '../../src/plugins.ts';
import { render } from '../../src/render/render.ts';

export const ROOT = fileURLToPath(new URL('../../../../', import.meta.url));

/** A folder that lasts as long as the suite in which this is called. */
export function scratchFolder() {
  let folder;
  let count = 0;
  before(() => (folder = mkdtempSync(join(tmpdir(), 'coxswain-files-'))));
  after(() => rmSync(folder, { recursive: true }));
  return (content, name = `${++count}.yaml`) => {
    const file = join(folder, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  };
}

export async function read(paths, recursive = false) {
  const remarks = [];
  const objects = await readObjects(paths, { recursive, remarks });
  return { objects, manifests: objects.map(({ manifest }) => manifest), remarks };
}

/** `remarks` are lines such as `7 error: …`. */
export async function rendered(paths, { namespaces = { fallback: 'default' }, ...options } = {}) {
  const input = await read(paths);
  const plugins = new OfflinePlugins({ plugins: builtInPlugins, ...options });
  const output = await render(input.objects, plugins, namespaces);
  const children = output.children.map((text) => parseJson(text));
  return {
    text: output.children.join('\n'),
    children,
    titles: children.map(({ kind, metadata }) => `${kind}/${metadata.name}`),
    remarks: [...input.remarks, ...output.remarks].map(
      ({ line, severity, message }) => `${line} ${severity}: ${message}`,
    ),
  };
}
