import { hash } from 'node:crypto';
import { canonicalQuantity, isJsonObject, parseQuantity } from '@coxswain/sdk';

/** In these maps an empty value is still an entry. */
const TEXT_MAPS = new Set(['labels', 'annotations', 'nodeSelector']);
const QUANTITY_MAPS = new Set(['requests', 'limits']);

/**
 * A short fingerprint that ignores what a Go client changes when it writes an object back: the order of keys,
 * empty values and the spelling of quantities. Digests are stored, so changing this changes the record's format.
 */
export function digestOf(value: unknown): string {
  return hash('sha256', canonical(value, ''), 'base64url').slice(0, 12);
}

/** Empty for a value that says nothing. */
function canonical(value: unknown, field: string): string {
  if (Array.isArray(value)) {
    return value.length === 0 ? '' : `[${value.map((item) => canonical(item, '')).join(',')}]`;
  }
  if (!isJsonObject(value)) return value == null || value === '' ? '' : JSON.stringify(value);
  let entries = '';
  for (const key of Object.keys(value).sort()) {
    const text = canonicalEntry(value[key], key, field);
    if (text !== '') entries += `${JSON.stringify(key)}:${text},`;
  }
  return entries === '' ? '' : `{${entries}}`;
}

function canonicalEntry(value: unknown, key: string, map: string): string {
  if (TEXT_MAPS.has(map) && typeof value === 'string') return JSON.stringify(value);
  if (QUANTITY_MAPS.has(map) && parseQuantity(value)) return `${canonicalQuantity(value as string | number)}`;
  return canonical(value, key);
}
