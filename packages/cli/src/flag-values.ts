import { InvalidArgumentError } from 'commander';

/** `a,b`. A flag that is repeated adds to the list. */
export function parseList(text: string, earlier: readonly string[] = []): string[] {
  const items = text.split(',').map((item) => item.trim());
  return [...earlier, ...items.filter(Boolean)];
}

/** For values that may hold a comma, such as paths. */
export function collect(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** The spellings that Go programs take. */
export function parseBoolean(text: string): boolean {
  if (/^(true|t|1)$/i.test(text)) return true;
  if (/^(false|f|0)$/i.test(text)) return false;
  throw new InvalidArgumentError('It must be true or false.');
}

export function parseWholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

/** `A=true,B=false`. */
export function parseGates(text: string, earlier: Record<string, boolean> = {}): Record<string, boolean> {
  const gates = parseList(text).map((item): [string, boolean] => {
    const [, name, value] = /^([^=]+?)\s*=\s*(.*)$/.exec(item) ?? [];
    if (name === undefined || value === undefined)
      throw new InvalidArgumentError(`Write it as ${item}=true.`);
    return [name, parseBoolean(value)];
  });
  return { ...earlier, ...Object.fromEntries(gates) };
}
