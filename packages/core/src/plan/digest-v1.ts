import { canonicalQuantity, isJsonObject, parseQuantity, walkDepthFirst } from '@coxswain/sdk';

/** In these maps an empty value is still an entry. */
const TEXT_MAPS = new Set(['labels', 'annotations', 'nodeSelector']);
const QUANTITY_MAPS = new Set(['requests', 'limits']);

/** A map or a list under a field's name, and its canonical text once it has been visited. */
interface Part {
  value: object;
  field: string;
  text: string;
}

/**
 * What version 1 of the record hashes. It ignores the order of keys, empty values and the spelling of quantities.
 * Clusters hold these digests, so any change here would restart their pods.
 */
export function version1TextOf(value: unknown): string {
  const root = { value: value as object, field: '', text: scalarText(value) ?? '' };
  if (scalarText(value) === undefined) walkDepthFirst<Part>(root, writeCanonical);
  return root.text;
}

/** Leaves the text empty for a value that says nothing. */
function* writeCanonical(part: Part): Generator<Part> {
  const values = part.value as Record<string, unknown>;
  const isList = Array.isArray(values);
  const keys = isList ? Object.keys(values) : Object.keys(values).sort();
  let entries = '';
  for (const key of keys) {
    let text = scalarText(values[key], isList ? '' : part.field);
    if (text === undefined) {
      const inner = { value: values[key] as object, field: isList ? '' : key, text: '' };
      yield inner;
      text = inner.text;
    }
    if (isList) entries += key === '0' ? text : `,${text}`;
    else if (text !== '') entries += `${JSON.stringify(key)}:${text},`;
  }
  if (isList && keys.length > 0) part.text = `[${entries}]`;
  else if (entries !== '') part.text = `{${entries}}`;
}

/** `undefined` for a map or a list. `map` names the field that holds the value as an entry. */
function scalarText(value: unknown, map = ''): string | undefined {
  if (Array.isArray(value) || isJsonObject(value)) return undefined;
  if (TEXT_MAPS.has(map) && typeof value === 'string') return JSON.stringify(value);
  if (QUANTITY_MAPS.has(map) && parseQuantity(value)) return `${canonicalQuantity(value as string | number)}`;
  return value == null || value === '' ? '' : JSON.stringify(value);
}
