import { stringify } from 'yaml';
import type { ScalarTag } from 'yaml';
import { meaningOfPlain } from './files/plain-scalar.ts';

/** kubectl takes some of these for line breaks, and refuses the others unless they are escaped. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\uFEFF\uFFFE\uFFFF]/g;
/** The merge and value keys, and white space whose meaning in a block of text depends on the parser. */
const FRAGILE = /^(?:<<|=)$|^\s|\t/;

const quotedText: ScalarTag = {
  tag: 'tag:yaml.org,2002:str',
  default: true,
  identify: (value) =>
    typeof value === 'string' &&
    (meaningOfPlain(value) !== value || FRAGILE.test(value) || value.search(UNPRINTABLE) >= 0),
  resolve: (text) => text,
  stringify: ({ value }) =>
    JSON.stringify(value).replace(
      UNPRINTABLE,
      (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
};

/** The library would round an integer above 2^53, which the sdk keeps as a `Number` object. */
function withExactIntegers(_key: unknown, value: unknown): unknown {
  return value instanceof Number ? BigInt(value.toString()) : value;
}

/** Kubernetes reads YAML 1.1, in which an unquoted `on` or `y` is a boolean. */
export function toYamlDocuments(objects: readonly object[]): string {
  const documents = objects.map((object) =>
    stringify(object, withExactIntegers, {
      compat: 'yaml-1.1',
      customTags: (tags) => [quotedText, ...tags],
      aliasDuplicateObjects: false,
      lineWidth: 0,
    }),
  );
  return documents.map((document) => `---\n${document}`).join('');
}
