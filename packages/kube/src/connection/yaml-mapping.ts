// Loaded lazily in place of `yaml` itself: a bundled `import()` of a CommonJS package has no named exports.
import { isJsonObject } from '@coxswain/sdk';
import { parseDocument } from 'yaml';

export function parseMapping(text: string): Record<string, unknown> {
  const document = parseDocument(text);
  const [fault] = document.errors;
  // The parser's own message quotes the line, which may hold a token.
  if (fault) throw new Error(`not valid YAML at line ${fault.linePos?.[0].line ?? 1} (${fault.code})`);
  const value: unknown = document.toJS();
  if (!isJsonObject(value)) throw new Error('expected a mapping with clusters, users and contexts');
  return value;
}
