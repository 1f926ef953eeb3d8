import { oneLine, paint } from '../terminal.ts';
import type { Explanation } from './explain.ts';
import type { Branch } from './fold.ts';

function styleOf(state: string): 'green' | 'red' | 'yellow' {
  if (/^(?:Running|Succeeded|Completed?|([1-9]\d*)\/\1 ready)$/.test(state)) return 'green';
  return /Fail|Err|BackOff|Invalid/.test(state) ? 'red' : 'yellow';
}

function labelOf({ kind, names, state }: Branch): string {
  const [first = '', last] = [names[0], names.at(-1)];
  const title = names.length > 1 ? `${kind} ${first} … ${last ?? ''} (×${names.length})` : `${kind} ${first}`;
  return state ? `${title}  ${paint(process.stdout, styleOf(state), oneLine(state))}` : title;
}

function linesBelow({ children }: Branch): string[] {
  return children.flatMap((child, index) => {
    const [joint, indent] = index === children.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
    return [joint + labelOf(child), ...linesBelow(child).map((line) => indent + line)];
  });
}

export function draw({ tree, summary, forbidden }: Explanation): string {
  const lines = [labelOf(tree), ...linesBelow(tree), '', paint(process.stdout, 'bold', oneLine(summary))];
  if (forbidden.length > 0)
    lines.push(`Not seen, for lack of permission to list them: ${forbidden.join(', ')}.`);
  return `${lines.join('\n')}\n`;
}
