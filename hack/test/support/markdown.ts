import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../pack/workspace.ts';

export const read = (file: string) => readFileSync(join(ROOT, file), 'utf8');

export function blocksOf(markdown: string) {
  return [...markdown.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, text]) => ({ language, text }));
}

/** The code blocks of each second-level section. */
export function sectionsOf(markdown: string) {
  const sections = markdown.split(/^## /m).slice(1);
  return new Map(sections.map((section) => [section.split('\n', 1)[0], blocksOf(section)]));
}

export function patched(source: string, diff: string): string {
  const without = (sign: string) =>
    diff
      .split('\n')
      .filter((line) => !line.startsWith(sign))
      .map((line) => line.slice(1))
      .join('\n');
  if (!source.includes(without('+'))) throw new Error(`the source does not have:\n${without('+')}`);
  return source.replace(without('+'), () => without('-'));
}
