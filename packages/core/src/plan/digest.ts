import { hash } from 'node:crypto';
import { canonicalText } from '@coxswain/sdk/internal';
import { version1TextOf } from './digest-v1.ts';

/** Digests are stored in records, so each version of the record has its own, which never changes. */
export type RecordVersion = 1 | 2;

const shortHash = (text: string): string => hash('sha256', text, 'base64url').slice(0, 12);

/** In version 2, two values have one digest exactly when they are `equalByMeaning`. */
export function digestOf(value: unknown, version: RecordVersion): string {
  return shortHash(version === 1 ? version1TextOf(value) : canonicalText(value));
}

/** For values whose meaning depends on the field that each came from. */
export function digestOfFields(
  fields: readonly [field: string, value: unknown][],
  version: RecordVersion,
): string {
  if (version === 1)
    return digestOf(
      fields.map(([, value]) => value),
      1,
    );
  return shortHash(JSON.stringify(fields.map(([field, value]) => canonicalText(value, field))));
}
