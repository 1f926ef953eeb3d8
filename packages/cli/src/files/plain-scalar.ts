// kubectl reads YAML 1.1, except that dates and times such as 1:30 stay text and 0o17 and 1e3 are numbers.
import { parseJson } from '@coxswain/sdk';

function spellings(words: string[], value: unknown): [string, unknown][] {
  return words
    .flatMap((word) => [word, word.toUpperCase(), word.replace(/[a-z]/, (first) => first.toUpperCase())])
    .map((spelling) => [spelling, value]);
}

const WORDS = new Map([
  ...spellings(['y', 'yes', 'on', 'true'], true),
  ...spellings(['n', 'no', 'off', 'false'], false),
  ...spellings(['', '~', 'null'], null),
  ...spellings(['.inf', '+.inf'], Infinity),
  ...spellings(['-.inf'], -Infinity),
  ...['.nan', '.NaN', '.NAN'].map((spelling): [string, unknown] => [spelling, NaN]),
]);

const INTEGER = /^([-+]?)(0x0*[\da-f]{1,16}|0b0*[01]{1,64}|0o?0*[0-7]{1,22}|0|[1-9]\d{0,19})$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;

function integerOf(text: string): unknown {
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const value = BigInt(digits.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
  if (BigInt.asIntN(64, value) === value) return (parseJson(`[${value}]`) as unknown[])[0];
  return sign === '' && BigInt.asUintN(64, value) === value ? Number(value) : undefined;
}

function floatOf(text: string): number | undefined {
  // Adding zero turns -0 into 0.
  return FLOAT.test(text) && Number.isFinite(Number(text)) ? Number(text) + 0 : undefined;
}

/** What an unquoted value means to kubectl. An integer above 2^53 keeps its digits. */
export function meaningOfPlain(text: string): unknown {
  if (WORDS.has(text)) return WORDS.get(text);
  if (text.startsWith('.')) return floatOf(text.replace(/(?<=\d)_(?=\d)/g, '')) ?? text;
  if (!/^[-+\d]/.test(text)) return text;
  const digits = text.replaceAll('_', '');
  return integerOf(digits) ?? floatOf(digits) ?? text;
}
