import { mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { isBuiltin, registerHooks } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { StartupError } from '@coxswain/core';
import { checkBundle } from '@coxswain/core/internal';
import { locatePlugin } from '../plugin-source.ts';
import { moduleOf } from '../plugins.ts';
import type { PluginModule } from '../plugins.ts';
import { bundleText, esbuildOf } from './bundle-text.ts';

/** A call that loading the module need not reach. It may also be in a comment or a string, so it proves nothing. */
const LATE_IMPORT = /(?<![\w$.])(?:import|\w{0,9}require)\(\s?["']([^"'\s]{1,200})["']\s?\)/g;

class NotSelfContained extends Error {}

/** Runs the text as a pod would: alone in its folder, with no package in reach. */
async function importAlone(text: string): Promise<{ default?: unknown }> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'coxswain-bundle-')));
  const url = pathToFileURL(join(folder, 'index.mjs'));
  const hooks = registerHooks({
    resolve(specifier, context, next) {
      if (context.parentURL === url.href && !isBuiltin(specifier))
        throw new NotSelfContained(`it imports ${JSON.stringify(specifier)}, which the operator's pods lack`);
      return next(specifier, context);
    },
  });
  try {
    await writeFile(url, text);
    return (await import(url.href)) as { default?: unknown };
  } catch (error) {
    const { code, path = '' } = Object(error) as NodeJS.ErrnoException;
    if (code !== 'ENOENT') throw error;
    const message = `it reads the file ${path.replace(folder, '.')}, which the operator's pods lack; import the data instead`;
    throw new Error(message, { cause: error });
  } finally {
    hooks.deregister();
    await rm(folder, { recursive: true });
  }
}

/** A file that is a bundle already is taken as it is. Anything else is bundled first. */
async function textAndExportsOf(entry: string): Promise<[string, { default?: unknown }]> {
  let obstacle = 'it is not JavaScript yet';
  if (/\.m?js$/.test(entry)) {
    const text = await readFile(new URL(entry), 'utf8');
    try {
      return [text, await importAlone(text)];
    } catch (error) {
      if (!(error instanceof NotSelfContained)) throw error;
      obstacle = error.message;
    }
  }
  const esbuild = await esbuildOf(entry);
  if (!esbuild) {
    throw new Error(
      `${obstacle}; run npm install --save-dev esbuild in the plugin's folder, so that this command can ` +
        'bundle it, or give one .mjs file that holds all it imports',
    );
  }
  const text = await bundleText(esbuild, entry);
  try {
    return [text, await importAlone(text)];
  } catch (error) {
    if (error instanceof NotSelfContained)
      error.message += '; name it in a plain import, which can be bundled';
    throw error;
  }
}

/** The module as the operator's pods will load it, so that the install is derived from the very same code. */
export async function loadBundle(source: string, workingDirectory = process.cwd()): Promise<PluginModule> {
  let text, exports;
  try {
    [text, exports] = await textAndExportsOf(locatePlugin(source, workingDirectory));
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new StartupError(`cannot install ${source} as a bundle: ${cause}`);
  }
  const module = moduleOf(exports, source);
  checkBundle({ name: module.name, text });
  return { ...module, bundle: text };
}

export function lateImportWarnings({ name, bundle = '' }: PluginModule): string[] {
  const specifiers = new Set(bundle.matchAll(LATE_IMPORT).map(([, specifier = '']) => specifier));
  return [...specifiers]
    .filter((specifier) => !isBuiltin(specifier))
    .map(
      (specifier) =>
        `bundle ${name} may load ${JSON.stringify(specifier)} while it runs, which the operator's pods lack; ` +
        'if it needs that, name it in a plain import',
    );
}
