import { Lexer } from 'yaml';

type Step = () => Generator<string, unknown>;

/** The library has no option for this, so it is done through private members. A test beside kubectl holds it. */
interface LexerInternals {
  /** How far a line must be indented to continue the current value. */
  indentNext: number;
  parseFlowCollection: Step;
  parseQuotedScalar: Step;
}

/** As kubectl does, and unlike the YAML standard, it ignores indentation inside brackets, braces and quotes. */
export function lexemesOf(text: string): Iterable<string> {
  const lexer = new Lexer();
  const internals = lexer as unknown as LexerInternals;
  for (const name of ['parseFlowCollection', 'parseQuotedScalar'] as const) {
    const step = internals[name].bind(lexer);
    internals[name] = function* () {
      const { indentNext } = internals;
      internals.indentNext = 0;
      const next = yield* step();
      internals.indentNext = indentNext;
      return next;
    };
  }
  return lexer.lex(text);
}
