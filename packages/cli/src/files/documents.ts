import { Composer, LineCounter, Parser, visit } from 'yaml';
import type { CST, ParsedNode } from 'yaml';
import { lexemesOf } from './lexemes.ts';
import type { Located } from './located.ts';
import { UnreadableError, type Remark } from './remark.ts';
import { MAX_DEPTH, ValueReader } from './values.ts';

/** A parsed token takes up to a kilobyte, so the size of a file alone does not bound its memory. */
const MAX_TOKENS = 500_000;

/** Cuts JSON objects that follow one another, as `jq` prints them. YAML has no such form. */
function splitJsonStream(text: string): string[] {
  if (!/^\s*\{\s*"/.test(text)) return [text];
  const pieces: string[] = [];
  const nextObject = /\s*\{/y;
  let [start, depth, isInString] = [0, 0, false];
  for (const { 0: mark, index } of text.matchAll(/\\.|["{}]/g)) {
    if (mark === '"') isInString = !isInString;
    if (isInString) continue;
    if (mark === '{') depth++;
    if (mark !== '}' || --depth !== 0) continue;
    nextObject.lastIndex = index + 1;
    if (!nextObject.test(text)) break;
    pieces.push(text.slice(start, index + 1));
    start = index + 1;
  }
  return [...pieces, text.slice(start)];
}

function* boundedTokens(text: string, lines: LineCounter, budget: { tokens: number }): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of lexemesOf(text)) {
    if (--budget.tokens < 0)
      throw new UnreadableError('it holds too many values; split it into smaller files');
    if (parser.stack.length > MAX_DEPTH)
      throw new UnreadableError(`values are nested more than ${MAX_DEPTH} deep`, lines.lineStarts.length);
    for (const token of parser.next(lexeme)) {
      yield token;
      // All that follows would be reported too, one token at a time.
      if (token.type === 'error') return;
    }
  }
  yield* parser.end();
}

/** A quote that is not closed runs on over later lines, so the fault shows far from its cause. */
function quoteHint(contents: ParsedNode | null, line: number, lineAt: (offset: number) => number): string {
  let hint = '';
  visit(contents, {
    Scalar(_key, { type, range }) {
      if (!range || !type?.startsWith('QUOTE')) return;
      const [first, last] = [lineAt(range[0]), lineAt(range[1])];
      if (first < last && [first, last].includes(line)) hint ||= `; a quoted text starts on line ${first}`;
    },
  });
  return hint;
}

/** Text that was copied from a web page has these, and an editor shows them as spaces. */
function spaceHint(text: string, offset: number): string {
  const end = text.indexOf('\n', offset);
  const line = text.slice(text.lastIndexOf('\n', offset - 1) + 1, end < 0 ? undefined : end);
  return line.includes('\u00A0')
    ? '; this line has a no-break space, which YAML does not take for a space'
    : '';
}

/** The documents of a YAML or JSON text that hold something. A broken one is reported, and the rest are read. */
export function* documentsIn(
  text: string,
  report: (remark: Omit<Remark, 'file'>) => void,
): Generator<Located> {
  const reader = new ValueReader((message, line) => report({ severity: 'warning', message, line }));
  const budget = { tokens: MAX_TOKENS };
  let linesBefore = 0;
  for (const piece of splitJsonStream(text)) {
    const lines = new LineCounter();
    const lineAt = (offset: number): number => linesBefore + lines.linePos(offset).line;
    // This schema leaves every scalar as text, for the reader to give it kubectl's meaning.
    const composer = new Composer({ schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false });
    for (const { contents, errors } of composer.compose(
      boundedTokens(piece, lines, budget),
      true,
      piece.length,
    )) {
      try {
        const [fault] = errors;
        if (fault) {
          const line = lineAt(fault.pos[0]);
          const hint = spaceHint(piece, fault.pos[0]) || quoteHint(contents, line, lineAt);
          throw new UnreadableError(`not valid YAML or JSON: ${fault.message}${hint}`, line);
        }
        const document = reader.readDocument(contents, lineAt);
        if (document.value !== null) yield document;
      } catch (error) {
        if (!(error instanceof UnreadableError)) throw error;
        report({ severity: 'error', message: error.message, line: error.line });
      }
    }
    linesBefore += lines.lineStarts.length - 1;
  }
}
