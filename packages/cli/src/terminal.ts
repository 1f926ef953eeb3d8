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

/** Waits for a slow reader. Gives false once the reader has gone, as `head` does. */
export async function print(text: string): Promise<boolean> {
  const { promise, resolve } = Promise.withResolvers<boolean>();
  process.stdout.write(text, (error) => resolve(!error));
  return promise;
}
