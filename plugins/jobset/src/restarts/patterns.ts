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

const TOKEN = new RegExp(
  [
    String.raw`(?<neutral>\(\?[-imsU]*\)|\\Q\\E|[*+?])`,
    String.raw`\{(?<least>\d+)(?:,(?<most>\d*))?\}`,
    String.raw`\\Q.*?(?:\\E|$)`,
    String.raw`\\[pPx]\{\^?\w*\}|\\[pP]?.`,
    String.raw`\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]?`,
    '.',
  ].join('|'),
  'gsu',
);

/**
 * An upper estimate of the compiled size. Matching takes linear time, but compiling spells out every counted
 * repeat, so that 7 kB of `a{1000}` would take most of a gigabyte.
 */
export function patternSize(pattern: string): number {
  if (pattern.length > MAX_PATTERN_SIZE) return pattern.length;
  const foldsCase = /\(\?[imsU]*i/.test(pattern);
  const groupStarts: number[] = [];
  let size = 0;
  /** The size of what a repeat at this point would spell out. */
  let operand = 0;
  for (const { 0: token, groups: { neutral, least, most } = {} } of pattern.matchAll(TOKEN)) {
    if (least !== undefined) {
      const count = Math.min(Math.max(Number(least), Number(most ?? 0), 1), MAX_REPEAT);
      size += operand * (count - 1);
      operand *= count;
    } else if (neutral === undefined) {
      if (token === '(') groupStarts.push(size);
      const occurrences = (syntax: RegExp): number => token.match(syntax)?.length ?? 0;
      size += token.length + UNICODE_CLASS_SIZE * occurrences(/\\p/gi);
      if (foldsCase) size += FOLDED_RANGE_SIZE * occurrences(/-(?:\\x\{|\\?\P{ASCII})/gu);
      // A class is one instruction, whatever the size of its table.
      operand = token === ')' ? size - (groupStarts.pop() ?? 0) : 1;
    }
    if (size > MAX_PATTERN_SIZE) break;
  }
  return Math.max(size, pattern.length);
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
