import { styleText } from 'node:util';

/** Colours only a terminal, and obeys `NO_COLOR` and `FORCE_COLOR`. */
export function paint(
  stream: NodeJS.WriteStream,
  style: Parameters<typeof styleText>[0],
  text: string,
): string {
  return process.env.NO_COLOR ? text : styleText(style, text, { stream });
}

/** Text from files and clusters must neither break a line nor steer the terminal. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ');
}

export function warn(text: string): void {
  process.stderr.write(`warning: ${oneLine(text)}\n`);
}

/** JSON leaves the control characters above ASCII's as they are, and a terminal obeys some of those. */
export function toJson(value: unknown, indent: number): string {
  const escape = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(value, undefined, indent).replace(/[\u007f-\u009f]/g, escape)}\n`;
}

/** Waits for a slow reader. Gives false once the reader has gone, as `head` does. */
export async function print(text: string): Promise<boolean> {
  const { promise, resolve } = Promise.withResolvers<boolean>();
  process.stdout.write(text, (error) => resolve(!error));
  return promise;
}
