import type * as Re2 from 're2js';
import { printable } from '../base/printable.ts';
import requireRe2 from './re2.cts';

const loadRe2 = requireRe2 as unknown as () => typeof Re2;

const MAX_LENGTH = 200;
/** Compiling spells out each counted repeat, so this is checked first. RE2 refuses repeats beyond 1,000. */
const MAX_SPELLED_OUT = 20_000;
/** Each Unicode class, and each range beyond ASCII, takes milliseconds to compile. */
const MAX_WIDE_CLASSES = 3;
const WIDE_CLASS = /\\p|-\\x\{|-\\?\P{ASCII}/giu;
/** Matching takes time in proportion to this, for each character of a log. */
const MAX_PROGRAM_SIZE = 250;
/** The product of the two that one search may cost. A simple pattern gets through all that is read. */
const MAX_STEPS = 1_000_000;
/** And for each millisecond that the log covers, or a short time-out would buy that much every second. */
const STEPS_PER_MS = 50;
const MAX_CACHED = 256;
const TOO_LARGE = `must be a simpler pattern, of at most ${MAX_LENGTH} characters and with few counted repeats and Unicode classes`;

/** Whether a line of the log matches. A log that is too long for the pattern may have one, and counts too. */
export type Matcher = (log: string, coversMs?: number) => boolean;

const cache = new Map<string, Matcher | string>();

function compile(pattern: string): Matcher | string {
  if (pattern.length > MAX_LENGTH || (pattern.match(WIDE_CLASS)?.length ?? 0) > MAX_WIDE_CLASSES)
    return TOO_LARGE;
  const repeats = pattern
    .matchAll(/\{(\d+)(?:,(\d*))?\}/g)
    .reduce((product, [, least, most]) => product * Math.max(Number(least), Number(most ?? 0), 1), 1);
  if (pattern.length * Math.min(repeats, 1000) > MAX_SPELLED_OUT) return TOO_LARGE;
  const { RE2JS, RE2JSException } = loadRe2();
  try {
    const compiled = RE2JS.compile(pattern);
    const size = compiled.programSize();
    if (size > MAX_PROGRAM_SIZE) return TOO_LARGE;
    // Unlike `test`, this builds no automaton, of which the cache would keep up to 8 MiB for each pattern.
    const isFoundIn = (line: string): boolean => compiled.matcher(line).find();
    return (log, coversMs = Infinity) =>
      log.length * size > Math.min(coversMs * STEPS_PER_MS, MAX_STEPS) ||
      log.split(/[\r\n]+/).some(isFoundIn);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    return `must be a pattern in RE2 syntax: ${printable(error.message)}`;
  }
}

/** What finds a tenant's pattern in a log, or why the pattern cannot be used. */
export function matcherOf(pattern: string): Matcher | string {
  const known = cache.get(pattern);
  if (known) return known;
  const matcher = compile(pattern);
  if (cache.size >= MAX_CACHED) cache.clear();
  if (pattern.length <= MAX_LENGTH) cache.set(pattern, matcher);
  return matcher;
}
