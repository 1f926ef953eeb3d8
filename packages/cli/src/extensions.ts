import { StartupError } from '@coxswain/core';
import { checkDeclaration, describeUnknown, isExtension } from '@coxswain/core/internal';
import { extend } from '@coxswain/sdk';
import type { AnyPlugin, Extension } from '@coxswain/sdk';

/** One thing that a module exports. */
export type Declared = AnyPlugin | Extension;

export function pluginsAmong(declared: readonly Declared[]): AnyPlugin[] {
  return declared.filter((each): each is AnyPlugin => !isExtension(each));
}

export function extensionsAmong(declared: readonly Declared[]): Extension[] {
  return declared.filter(isExtension);
}

/** Throws for an extension of a plugin that nobody declared, or whose name is not its own. */
export function checkExtensions(extensions: readonly Extension[], available: readonly AnyPlugin[]): void {
  const known = available.map(({ name }) => name);
  for (const [index, { name, extends: target }] of extensions.entries()) {
    if (!known.includes(target))
      throw new StartupError(`extension ${name}: extends: ${describeUnknown('plugin', target, known)}`);
    if (extensions.findIndex((other) => other.name === name) < index)
      throw new StartupError(`extension ${name}: two extensions have this name; rename one, or load it once`);
  }
}

/** The plugin with its extensions applied in order. Each result is checked, so that an error names the culprit. */
export function withExtensions(plugin: AnyPlugin, extensions: readonly Extension[]): AnyPlugin {
  return extensions
    .filter((extension) => extension.extends === plugin.name)
    .reduce((before, extension) => {
      const after = extend(before, extension);
      checkDeclaration(after, `${plugin.name}, as the extension ${extension.name} leaves it`);
      return after;
    }, plugin);
}
