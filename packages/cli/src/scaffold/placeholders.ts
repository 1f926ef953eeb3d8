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

/** Checks the names, and gives the function that puts them into the text of a template file. */
export function fillerFor({ kind, group }: NewKind): (text: string) => string {
  const name = kind.toLowerCase();
  const isTaken = builtInPlugins.some((plugin) => plugin.name === name);
  refuse('--kind', kind, isTaken ? 'a built-in plugin has that name' : kindFault(kind));
  const isReserved = /(^|\.)(k8s|kubernetes)\.io$/.test(group);
  refuse('--group', group, isReserved ? 'that domain is reserved for Kubernetes' : groupFault(group));

  const values: Record<string, string> = {
    MyKind: kind,
    mykinds: pluralOf(name),
    mykind: name,
    'my.group': group,
    COXSWAIN_VERSION: manifest.version,
  };
  // One pass, so that a name which looks like a placeholder stays as it is.
  const pattern = new RegExp(Object.keys(values).map(RegExp.escape).join('|'), 'g');
  return (text) => text.replace(pattern, (placeholder) => values[placeholder] ?? placeholder);
}
