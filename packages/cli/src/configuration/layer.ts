import type { OperatorOptions } from '@coxswain/core';
import { getKey, isJsonObject, setKey } from '@coxswain/sdk';

/** An operator's options as a file or the flags give them, with plugins by name. */
export type Configuration = Omit<OperatorOptions, 'plugins' | 'leaderElection'> & {
  plugins?: readonly string[];
  /** Files, folders or packages that hold more plugins. */
  pluginSources?: readonly string[];
  leaderElection?: Exclude<OperatorOptions['leaderElection'], boolean>;
};

/** What one file or one family of flags says. */
export interface Layer {
  configuration: Configuration;
  /** The names of the settings that it gives and that have no effect here. */
  ignored?: readonly string[];
}

function merged(under: unknown, over: unknown): unknown {
  if (!isJsonObject(over)) return over ?? under;
  const result = isJsonObject(under) ? { ...under } : {};
  for (const [key, value] of Object.entries(over)) {
    const next = merged(getKey(result, key), value);
    if (next !== undefined) setKey(result, key, next);
  }
  return Object.keys(result).length > 0 ? result : undefined;
}

/** Later layers win. Maps merge key by key, a list is replaced whole, and an empty map says nothing. */
export function mergeLayers(layers: readonly Layer[]): Configuration {
  return layers.map(({ configuration }) => configuration).reduce<unknown>(merged, {}) ?? {};
}
