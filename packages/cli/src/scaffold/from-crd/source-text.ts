// Whatever comes from a user's file reaches generated source through these, and so stays text.

/** Control characters, line separators, and the marks that make an editor show code in another order. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

export const isIdentifier = (name: string): boolean => /^[A-Za-z_]\w*$/.test(name);

export function quoted(text: string): string {
  const escaped = text
    .replace(/['\\]/g, '\\$&')
    .replace(UNSEEN, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
  return `'${escaped}'`;
}

/** A doc comment, as lines. `@` is escaped because the compiler obeys words such as `@ts-ignore`. */
export function docComment(text: string): string[] {
  const lines = text
    .trim()
    .split('\n')
    .map((line) => line.replace(UNSEEN, ' ').replaceAll('*/', '*\\/').replace(/\B@/g, '\\@').trimEnd());
  if (lines.length > 1) return ['/**', ...lines.map((line) => ` * ${line}`.trimEnd()), ' */'];
  return lines[0] ? [`/** ${lines[0]} */`] : [];
}
