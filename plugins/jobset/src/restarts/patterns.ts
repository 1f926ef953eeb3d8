import type * as Re2 from 're2js';
import requireRe2 from './re2.cts';

const loadRe2 = requireRe2 as unknown as () => typeof Re2;

/** For all the patterns of one JobSet. Compiling this much takes some 30 MiB for a moment. */
export const MAX_PATTERN_SIZE = 20_000;

/** RE2 refuses repeat counts, nested ones multiplied, above this. */
const MAX_REPEAT = 1000;
const UNICODE_CLASS_SIZE = 50;
/** To ignore case in a range beyond ASCII, RE2 visits each of its characters. */
const FOLDED_RANGE_SIZE = 1000;

/**
 * An upper estimate of the compiled size. Matching takes linear time, but compiling spells out every counted
 * repeat, so that 7 kB of `a{1000}` would take most of a gigabyte.
 */
export function patternSize(pattern: string): number {
  const occurrences = (syntax: RegExp): number => pattern.match(syntax)?.length ?? 0;
  let size = pattern.length + UNICODE_CLASS_SIZE * occurrences(/\\p/gi);
  if (/\(\?[imsU]*i/.test(pattern)) size += FOLDED_RANGE_SIZE * occurrences(/-(?:\\x\{|\\?\P{ASCII})/gu);
  let groupRepeats = 1;
  for (const [, afterGroup, least, most] of pattern.matchAll(/(\)|\\E)?\{(\d+)(?:,(\d*))?\}/g)) {
    const count = Math.min(Math.max(Number(least), Number(most ?? 0), 1), MAX_REPEAT);
    if (afterGroup) groupRepeats = Math.min(groupRepeats * count, MAX_REPEAT);
    else size += count;
  }
  return size * groupRepeats;
}

export interface Pattern {
  isFoundIn(text: string): boolean;
  /** Why the pattern matches nothing. */
  fault?: string;
}

export function compilePattern(pattern: string): Pattern {
  if (patternSize(pattern) > MAX_PATTERN_SIZE) return { isFoundIn: () => false, fault: 'it is too large' };
  const { RE2JS, RE2JSException } = loadRe2();
  try {
    const compiled = RE2JS.compile(pattern);
    return { isFoundIn: (text) => compiled.test(text) };
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    return { isFoundIn: () => false, fault: error.message };
  }
}
