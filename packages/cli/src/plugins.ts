import { StartupError } from '@coxswain/core';
import { checkDeclaration, checkExtension, describeUnknown, isExtension } from '@coxswain/core/internal';
import jobset from '@coxswain/plugin-jobset';
import mpijob from '@coxswain/plugin-mpijob';
import pathwaysjob from '@coxswain/plugin-pathwaysjob';
import trainjob from '@coxswain/plugin-trainjob';
import { qualifiedPluralOf } from '@coxswain/sdk';
import type { AnyPlugin } from '@coxswain/sdk';
import { checkExtensions, extensionsAmong, pluginsAmong, withExtensions } from './extensions.ts';
import type { Declared } from './extensions.ts';
import { OPTIONAL_NAMES } from './optional-names.ts';
import { locatePlugin } from './plugin-source.ts';

/** Those that run by default. `optional-plugins.ts` has the others. */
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

/** What one file, folder or package exports by default. */
export interface PluginModule {
  /** That of its first export. It names the module's folder in the operator's pods. */
  name: string;
  declared: readonly Declared[];
  /** Its text, if an install mounts it beside the image. */
  bundle?: string;
}

function checked(value: unknown, source: string): Declared {
  if (isExtension(value)) checkExtension(value, source);
  else checkDeclaration(value, source);
  return value;
}

/** Checks a module's default export: a plugin, an extension, or a list of those. */
export function moduleOf(exports: { default?: unknown }, source: string): PluginModule {
  const { default: value } = exports;
  if (value === undefined) {
    throw new StartupError(
      `plugin ${source}: has no default export; write export default definePlugin({ … })`,
    );
  }
  const declared = Array.isArray(value)
    ? value.map((each, index) => checked(each, `${source}[${index}]`))
    : [checked(value, source)];
  const [first] = declared;
  if (!first)
    throw new StartupError(`plugin ${source}: exports an empty list; put a plugin or an extension in it`);
  return { name: first.name, declared };
}

/** Runs the code of each file, folder or package, and checks what it declares. */
export async function loadModules(
  sources: readonly string[] = [],
  workingDirectory = process.cwd(),
): Promise<PluginModule[]> {
  const modules: PluginModule[] = [];
  for (const source of sources) {
    let exports: { default?: unknown };
    try {
      exports = (await import(locatePlugin(source, workingDirectory))) as typeof exports;
    } catch (error) {
      throw new StartupError(`cannot load the plugin ${source}: ${describeFailure(error)}`);
    }
    modules.push(moduleOf(exports, source));
  }
  return modules;
}

/** What the modules export, in order. What is named twice comes once. */
export function declaredIn(modules: readonly PluginModule[]): Declared[] {
  return [...new Set(modules.flatMap(({ declared }) => declared))];
}

/** As `declaredIn`, of modules that are yet to be loaded. */
export async function loadPlugins(
  sources?: readonly string[],
  workingDirectory?: string,
): Promise<Declared[]> {
  return declaredIn(await loadModules(sources, workingDirectory));
}

function refuseRival(plugin: AnyPlugin, builtIn: AnyPlugin): void {
  const kind = qualifiedPluralOf(builtIn.resource);
  const isNamesake = plugin.name === builtIn.name;
  if (!isNamesake && qualifiedPluralOf(plugin.resource) !== kind) return;
  const [what, otherWay] = isNamesake
    ? [`name ${plugin.name}`, 'give yours another name']
    : [`kind ${kind}`, `leave ${builtIn.name} out of --plugins`];
  throw new StartupError(
    `plugins: the ${what} is declared twice, by a built-in plugin and by the outside plugin ${plugin.name}; ` +
      `change the built-in with defineExtension({ extends: '${builtIn.name}', … }), or ${otherWay}`,
  );
}

/** The plugins that there are, and those of them that run, with their extensions. With no names, every one runs. */
export function choosePlugins(
  names: readonly string[] | undefined,
  declared: readonly Declared[],
  builtIns = builtInPlugins,
): { available: AnyPlugin[]; running: AnyPlugin[] } {
  const outside = pluginsAmong(declared).filter((plugin) => !builtIns.includes(plugin));
  const available = [...builtIns, ...outside];
  const known = available.map(({ name }) => name);
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const offered = [...new Set([...known, ...OPTIONAL_NAMES])];
    throw new StartupError(`plugins: ${describeUnknown('plugin', unknown, offered)}`);
  }
  const extensions = extensionsAmong(declared);
  checkExtensions(extensions, available);

  const isChosen = ({ name }: AnyPlugin): boolean => names?.includes(name) ?? true;
  for (const builtIn of builtIns.filter(isChosen)) {
    for (const plugin of outside.filter(isChosen)) refuseRival(plugin, builtIn);
  }
  return {
    available,
    running: available.filter(isChosen).map((plugin) => withExtensions(plugin, extensions)),
  };
}
