import { groupFault, kindFault } from '@coxswain/core/internal';
import manifest from '../../package.json' with { type: 'json' };
import { builtInPlugins } from '../plugins.ts';

export interface NewKind {
  kind: string;
  group: string;
}

function pluralOf(word: string): string {
  if (/(s|x|z|ch|sh)$/.test(word)) return `${word}es`;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}

function refuse(flag: string, value: string, fault: string | undefined): void {
  if (fault) throw new Error(`${flag}: ${JSON.stringify(value)} cannot be used: ${fault}`);
}

type Filler = (text: string) => string;

/** Checks the names of a new kind, which `flags` gave. */
export function fillerFor({ kind, group }: NewKind, flags = { kind: '--kind', group: '--group' }): Filler {
  const name = kind.toLowerCase();
  const isTaken = builtInPlugins.some((plugin) => plugin.name === name);
  refuse(flags.kind, kind, isTaken ? 'a built-in plugin has that name' : kindFault(kind));
  const isReserved = /(^|\.)(k8s|kubernetes)\.io$/.test(group);
  refuse(flags.group, group, isReserved ? 'that domain is reserved for Kubernetes' : groupFault(group));
  return fillerOf({ kind, group, name, plural: pluralOf(name) });
}

/** Gives the function that puts the names into the text of a template file. `name` is the plugin's. */
export function fillerOf({ kind, group, name, plural }: NewKind & { name: string; plural: string }): Filler {
  const values: Record<string, string> = {
    MyKind: kind,
    mykinds: plural,
    mykind: name,
    'my.group': group,
    COXSWAIN_VERSION: manifest.version,
  };
  // One pass, so that a name which looks like a placeholder stays as it is.
  const pattern = new RegExp(Object.keys(values).map(RegExp.escape).join('|'), 'g');
  return (text) => text.replace(pattern, (placeholder) => values[placeholder] ?? placeholder);
}
