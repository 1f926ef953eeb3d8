import { StartupError } from '@coxswain/core';
import { checkDeclaration, describeUnknown } from '@coxswain/core/internal';
import jobset from '@coxswain/plugin-jobset';
import mpijob from '@coxswain/plugin-mpijob';
import pathwaysjob from '@coxswain/plugin-pathwaysjob';
import trainjob from '@coxswain/plugin-trainjob';
import type { AnyPlugin } from '@coxswain/sdk';
import { locatePlugin } from './plugin-source.ts';

export const builtInPlugins: readonly AnyPlugin[] = [jobset, mpijob, trainjob, pathwaysjob];

const FIXES: Record<string, string> = {
  ERR_MODULE_NOT_FOUND: "check the import, or run npm install in the plugin's folder",
  ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING: "pack it as JavaScript, or give the plugin's own folder",
};

/** Node puts the place of a syntax error in the stack alone. */
function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const place = error instanceof SyntaxError ? /^\S+:\d+$/m.exec(error.stack ?? '')?.[0] : undefined;
  const fix = FIXES[(error as NodeJS.ErrnoException).code ?? ''];
  return `${place ? `${place}: ` : ''}${error.message}${fix ? `; ${fix}` : ''}`;
}

async function loadPlugin(source: string, workingDirectory: string): Promise<AnyPlugin> {
  let module: { default?: unknown };
  try {
    module = (await import(locatePlugin(source, workingDirectory))) as typeof module;
  } catch (error) {
    throw new StartupError(`cannot load the plugin ${source}: ${describeFailure(error)}`);
  }
  if (module.default === undefined) {
    throw new StartupError(
      `plugin ${source}: has no default export; write export default definePlugin({ … })`,
    );
  }
  checkDeclaration(module.default, source);
  return module.default;
}

/** Runs the code of each file, folder or package, and checks its declaration. One named twice comes once. */
export async function loadPlugins(
  sources: readonly string[] = [],
  workingDirectory = process.cwd(),
): Promise<AnyPlugin[]> {
  const plugins = new Set<AnyPlugin>();
  for (const source of sources) plugins.add(await loadPlugin(source, workingDirectory));
  return [...plugins];
}

/** With no names, every plugin. */
export function choosePlugins(names: readonly string[] | undefined, from = builtInPlugins): AnyPlugin[] {
  const known = from.map(({ name }) => name);
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new StartupError(`plugins: ${describeUnknown('plugin', unknown, known)}`);
  return from.filter(({ name }) => names?.includes(name) ?? true);
}
