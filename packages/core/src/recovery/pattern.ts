import type * as Re2 from 're2js';
import requireRe2 from './re2.cts';

const loadRe2 = requireRe2 as unknown as () => typeof Re2;

const MAX_LENGTH = 200;
/** Compiling spells out each counted repeat, so this is checked first. RE2 refuses repeats beyond 1,000. */
const MAX_SPELLED_OUT = 20_000;
/** Matching takes time in proportion to this, for each byte of a log. */
const MAX_PROGRAM_SIZE = 250;
const MAX_CACHED = 256;
const TOO_LARGE = `must be a simpler pattern, of at most ${MAX_LENGTH} characters and with few counted repeats`;

export type Matcher = (line: string) => boolean;

const cache = new Map<string, Matcher | string>();

function compile(pattern: string): Matcher | string {
  if (pattern.length > MAX_LENGTH) return TOO_LARGE;
  const repeats = pattern
    .matchAll(/\{(\d+)(?:,(\d*))?\}/g)
    .reduce((product, [, least, most]) => product * Math.max(Number(least), Number(most ?? 0), 1), 1);
  if (pattern.length * Math.min(repeats, 1000) > MAX_SPELLED_OUT) return TOO_LARGE;
  const { RE2JS, RE2JSException } = loadRe2();
  try {
    const compiled = RE2JS.compile(pattern);
    return compiled.programSize() > MAX_PROGRAM_SIZE ? TOO_LARGE : (line) => compiled.test(line);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    return `must be a pattern in RE2 syntax: ${error.message}`;
  }
}

/** What finds a tenant's pattern in a line, or why the pattern cannot be used. */
export function matcherOf(pattern: string): Matcher | string {
  const matcher = cache.get(pattern) ?? compile(pattern);
  if (cache.size >= MAX_CACHED) cache.clear();
  if (pattern.length <= MAX_LENGTH) cache.set(pattern, matcher);
  return matcher;
}
