/** A code, an agent and a quoted text. Node joins repeated headers with commas. */
const WARNING = /(?:^|,)\s*(\d{3}) [^\s"]+ "((?:[^"\\]|\\.)*)"/g;
/** The API server's code. The others come from caches on the way. */
const PERSISTENT = '299';
/** What could break a line, steer a terminal or reorder its text. Warnings quote what users wrote. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu;
const LONGEST_TEXT = 1024;
const MOST_REMEMBERED = 1000;

/** The texts in a `Warning` header. */
export function* warningsIn(header: string | undefined): Generator<string> {
  if (header === undefined) return;
  // Node reads a header as Latin-1, and the server writes UTF-8.
  for (const [, code, quoted = ''] of Buffer.from(header, 'latin1').toString().matchAll(WARNING)) {
    if (code !== PERSISTENT) continue;
    const printable = quoted.replace(/\\(.)/g, '$1').replace(UNPRINTABLE, ' ');
    // A copy, since a slice would keep the whole header in memory.
    yield Buffer.from(printable.slice(0, LONGEST_TEXT)).toString();
  }
}

/** Remembers the latest warnings, so that each is reported once. */
export class Warnings {
  readonly #seen = new Set<string>();

  isNew(text: string): boolean {
    const isNew = !this.#seen.delete(text);
    this.#seen.add(text);
    const [oldest = ''] = this.#seen;
    if (this.#seen.size > MOST_REMEMBERED) this.#seen.delete(oldest);
    return isNew;
  }
}
