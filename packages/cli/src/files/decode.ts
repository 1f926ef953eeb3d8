import { UnreadableError } from './remark.ts';

/** Without a byte order mark, UTF-16 shows by the zero byte in each ASCII character. */
function encodingOf(bytes: Buffer): string {
  const start = bytes.toString('hex', 0, 4);
  if (/^(?:....0000|0000....)$/.test(start)) throw new UnreadableError('it is not UTF-8 or UTF-16 text');
  if (start.startsWith('fffe')) return 'utf-16le';
  if (start.startsWith('feff')) return 'utf-16be';
  const head = bytes.subarray(0, 512);
  if (head.filter((byte) => byte === 0).length * 8 <= head.length) return 'utf-8';
  return head.indexOf(0) % 2 === 1 ? 'utf-16le' : 'utf-16be';
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

function strictlyDecoded(bytes: Buffer, encoding: string): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const lossy = new TextDecoder(encoding).decode(bytes);
    const message = `it is not valid ${encoding.toUpperCase()}; save the file as UTF-8`;
    throw new UnreadableError(message, lineAt(lossy, lossy.indexOf('\uFFFD')));
  }
}

/** The text of a file, with Unix line ends. */
export function decode(bytes: Buffer): string {
  const text = strictlyDecoded(bytes, encodingOf(bytes))
    .replace(/\r\n?/g, '\n')
    // Files that were joined with `cat` keep their byte order marks.
    .replace(/^\uFEFF+/gm, '');
  // eslint-disable-next-line no-control-regex -- these are the characters that YAML forbids
  const control = /[\0-\x08\x0b\x0c\x0e-\x1f]/.exec(text);
  if (!control) return text;
  const message = `the control character ${JSON.stringify(control[0])} is not allowed`;
  throw new UnreadableError(message, lineAt(text, control.index));
}
