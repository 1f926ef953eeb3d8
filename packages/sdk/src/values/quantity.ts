import { WorkloadError } from '../workload-error.ts';

/** An amount as a manifest writes it: `500m`, `2Gi`, `1e3` or `4`. */
export type Quantity = string | number;

export interface ParsedQuantity {
  /** The exact amount in billionths, the finest that Kubernetes keeps. */
  readonly nanos: bigint;
  /** The family of suffixes that it was written in, and is written back in. */
  readonly format: 'binary' | 'decimal' | 'exponent';
}

const ONE = 10n ** 9n;
const MAX_BINARY_NANOS = (2n ** 63n - 1n) * ONE;
const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const SYNTAX = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|[eE]([+-]?\d+)|([numkMGTPE]?))$/;

/** Bounds the length and the exponent, since `1e999999999` is well formed and has a billion digits. */
const MAX_DIGITS = 300;

/** Gives `undefined` for anything that is not a quantity, or is one with hundreds of digits. */
export function parseQuantity(quantity: unknown): ParsedQuantity | undefined {
  // Stringifying also reads the integers that `parseJson` keeps digit for digit.
  const text = typeof quantity === 'string' ? quantity : (JSON.stringify(quantity) as string | undefined);
  const match = text !== undefined && text.length <= MAX_DIGITS ? SYNTAX.exec(text) : null;
  if (!match) return undefined;
  const [, sign, whole = '', fraction = '', binary, exponent, decimal = ''] = match;
  const power = exponent === undefined ? 3 * DECIMAL_SUFFIXES.indexOf(decimal) - 9 : Number(exponent);
  if (power > MAX_DIGITS) return undefined;

  const digits = BigInt(whole + fraction) * 1024n ** BigInt(BINARY_SUFFIXES.indexOf(binary ?? ''));
  const exact = shiftRoundingUp(digits, Math.max(power + 9 - fraction.length, -2 * MAX_DIGITS));
  const nanos = binary && exact > MAX_BINARY_NANOS ? MAX_BINARY_NANOS : exact;
  const format = binary ? 'binary' : exponent === undefined ? 'decimal' : 'exponent';
  return { nanos: sign === '-' ? -nanos : nanos, format };
}

function shiftRoundingUp(digits: bigint, places: number): bigint {
  const factor = 10n ** BigInt(Math.abs(places));
  return places >= 0 ? digits * factor : (digits + factor - 1n) / factor;
}

/** Divides by `base` while that is exact, at most `limit` times. Gives what is left and how often. */
function factorOut(amount: bigint, base: bigint, limit: number): [rest: bigint, times: number] {
  let rest = amount;
  let times = 0;
  for (; times < limit && rest % base === 0n; times++) rest /= base;
  return [rest, times];
}

function formatQuantity({ nanos, format }: ParsedQuantity): string {
  if (nanos === 0n) return '0';
  if (format === 'binary' && nanos % ONE === 0n && (nanos >= 1024n * ONE || nanos <= -1024n * ONE)) {
    const [rest, times] = factorOut(nanos / ONE, 1024n, BINARY_SUFFIXES.length - 1);
    return `${rest}${BINARY_SUFFIXES[times] ?? ''}`;
  }
  const [rest, times] = factorOut(nanos, 1000n, Infinity);
  const power = 3 * times - 9;
  const suffix = format === 'exponent' && power !== 0 ? undefined : DECIMAL_SUFFIXES[times];
  return `${rest}${suffix ?? `e${power}`}`;
}

function mustParse(quantity: Quantity): ParsedQuantity {
  const parsed = parseQuantity(quantity);
  if (parsed) return parsed;
  const shown = JSON.stringify(quantity).slice(0, 60);
  throw new WorkloadError('InvalidQuantity', `${shown} is not a usable quantity, such as 500m, 2 or 4Gi`);
}

/**
 * The spelling that a Go client leaves as it is: `1000m` is `1`, and `0.5Gi` is `512Mi`. Text that is no quantity
 * comes back unchanged, for the API server to refuse by field.
 */
export function canonicalQuantity(quantity: Quantity): string {
  const parsed = parseQuantity(quantity);
  return parsed ? formatQuantity(parsed) : String(quantity);
}

/** The nearest number. Throws a `WorkloadError` for text that is no quantity, as the arithmetic does. */
export function quantityToNumber(quantity: Quantity): number {
  return Number(`${mustParse(quantity).nanos}e-9`);
}

/** The exact sum, written in the manner of the first amount that is not zero. */
export function addQuantities(...quantities: Quantity[]): string {
  const amounts = quantities.map(mustParse);
  return formatQuantity({
    nanos: amounts.reduce((sum, { nanos }) => sum + nanos, 0n),
    format: amounts.find(({ nanos }) => nanos !== 0n)?.format ?? 'decimal',
  });
}

/** The exact product with a whole number. */
export function multiplyQuantity(quantity: Quantity, times: number): string {
  const { nanos, format } = mustParse(quantity);
  return formatQuantity({ nanos: nanos * BigInt(times), format });
}
