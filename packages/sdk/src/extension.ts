import { isJsonObject } from './json.ts';
import { CONTRACT_VERSION } from './plugin.ts';
import type { AnyPlugin } from './plugin.ts';

/** A change to a plugin that keeps its name. The operator applies it to its own copy of that plugin. */
export interface Extension<P extends AnyPlugin = AnyPlugin> {
  contractVersion: number;
  /** For logs and errors, and for its folder in an install. */
  name: string;
  /** The name of the plugin that it changes. */
  extends: string;
  /** Gives a changed copy. `plugin` already has the changes of earlier extensions. */
  apply(plugin: P): P;
}

/** Makes an extension. Give the plugin's type as `P`, from an `import type`, so that no copy of it is bundled. */
export function defineExtension<P extends AnyPlugin = AnyPlugin>(
  declaration: Omit<Extension<P>, 'contractVersion'>,
): Extension<P> {
  return { contractVersion: CONTRACT_VERSION, ...declaration };
}

/** Flags, files, webhook configurations and stored workloads all find a plugin by these. */
function identityFault(before: AnyPlugin, after: AnyPlugin): string | undefined {
  if (after.name !== before.name) return `must keep the name ${before.name}`;
  const { group, kind, plural } = before.resource;
  if (after.resource.group !== group || after.resource.kind !== kind || after.resource.plural !== plural)
    return `must keep the kind ${kind}`;
  for (const field of ['settings', 'featureGates'] as const) {
    const keysOf = (plugin: AnyPlugin): string[] => Object.keys((plugin[field] ?? {}) as object);
    const lost = keysOf(before).find((key) => !keysOf(after).includes(key));
    if (lost !== undefined) return `must keep ${field}.${lost}; write ${field}: { ...plugin.${field}, … }`;
  }
  return undefined;
}

function applied<P extends AnyPlugin>(plugin: P, extension: Extension): P {
  try {
    const result: unknown = extension.apply({ ...plugin });
    const fault =
      isJsonObject(result) && isJsonObject(result.resource)
        ? identityFault(plugin, result as object as AnyPlugin)
        : 'must return the plugin, such as { ...plugin, … }, and cannot be async';
    if (fault) throw new Error(fault);
    return result as P;
  } catch (cause) {
    const message = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`extension ${extension.name}: apply: ${message}`, { cause });
  }
}

/**
 * The plugin with those of the extensions that name it, applied in order. It is for `startOperator` and for
 * tests; the command does this itself for what `--plugin` loads.
 */
export function extend<P extends AnyPlugin>(plugin: P, extensions: Extension | readonly Extension[]): P {
  const all = [extensions].flat();
  const own = all.filter((extension) => extension.extends === plugin.name);
  if (own.length === 0 && all.length > 0) {
    const targets = all.map((extension) => `${extension.name} extends ${extension.extends}`).join(', ');
    throw new Error(`no extension is for the plugin ${plugin.name}: ${targets}`);
  }
  return own.reduce(applied<P>, plugin);
}
