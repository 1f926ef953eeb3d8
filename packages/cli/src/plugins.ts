import { describeUnknown, StartupError } from '@coxswain/core';
import jobset from '@coxswain/plugin-jobset';
import mpijob from '@coxswain/plugin-mpijob';
import pathwaysjob from '@coxswain/plugin-pathwaysjob';
import trainjob from '@coxswain/plugin-trainjob';
import type { AnyPlugin } from '@coxswain/sdk';

export const builtInPlugins: readonly AnyPlugin[] = [jobset, mpijob, trainjob, pathwaysjob];

/** With no names, every plugin. */
export function choosePlugins(names: readonly string[] | undefined, from = builtInPlugins): AnyPlugin[] {
  const known = from.map(({ name }) => name);
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new StartupError(`plugins: ${describeUnknown('plugin', unknown, known)}`);
  return from.filter(({ name }) => names?.includes(name) ?? true);
}
