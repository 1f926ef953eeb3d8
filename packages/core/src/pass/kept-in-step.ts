import { equalByMeaning, getKey, getPath, isJsonObject, type Child, type KubeObject } from '@coxswain/sdk';
import { digestOf } from './digest.ts';
import type { GuardedPatch } from './guarded-patch.ts';
import { pathOf } from './lifecycle.ts';

/** Maps of text, such as `data` or a selector, get no defaults from the server, so they compare exactly. */
function isTextMap(value: unknown): boolean {
  return isJsonObject(value) && Object.values(value).every((entry) => typeof entry === 'string');
}

/** Text maps are left out: they may be large or secret, and comparing them needs no record. */
export function inStepDigestOf({ keptInStep = [] }: Child, body: KubeObject): string | undefined {
  if (keptInStep.length === 0) return undefined;
  const values = keptInStep.map((field) => getPath(body, pathOf(field)));
  return digestOf(values.map((value) => (isTextMap(value) ? 'text' : value)));
}

export function unsetFieldsOf({ keptInStep = [] }: Child, body: KubeObject): string[] {
  return keptInStep.filter((field) => getPath(body, pathOf(field)) === undefined);
}

/**
 * Adds the changes that bring a child's declared fields back in step. What the server or a webhook added inside
 * a field is not drift. Only the record can tell that from something that we set and no longer want, which is
 * what `hasChanged` says.
 */
export function keepInStep(
  patch: GuardedPatch,
  fields: readonly string[],
  { wanted, stored, hasChanged }: { wanted: KubeObject; stored: KubeObject; hasChanged: boolean },
): void {
  for (const field of fields) {
    const value = getPath(wanted, pathOf(field));
    const current = getPath(stored, pathOf(field));
    const isInStep =
      hasChanged || isTextMap(value) ? equalByMeaning(current, value, field) : covers(current, value, field);
    if (!isInStep) patch.set(pathOf(field), value);
  }
}

function covers(stored: unknown, wanted: unknown, field: string): boolean {
  if (wanted === undefined) return true;
  if (Array.isArray(wanted) && Array.isArray(stored)) {
    return (
      wanted.length === stored.length && wanted.every((item, index) => covers(stored[index], item, field))
    );
  }
  if (isJsonObject(wanted) && isJsonObject(stored)) {
    return Object.keys(wanted).every((key) => covers(getKey(stored, key), wanted[key], `${field}.${key}`));
  }
  return equalByMeaning(stored, wanted, field);
}
