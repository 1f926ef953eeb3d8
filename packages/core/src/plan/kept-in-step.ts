import {
  equalByMeaning,
  getKey,
  getPath,
  isJsonObject,
  parseQuantity,
  walkDepthFirst,
  type Child,
  type KubeObject,
} from '@coxswain/sdk';
import { pathOf } from '../base/field-path.ts';
import { digestOfFields, type RecordVersion } from './digest.ts';
import type { GuardedPatch } from './guarded-patch.ts';

/** Maps of text, such as `data` or a selector, get no defaults from the server, so they compare exactly. */
function isTextMap(value: unknown): boolean {
  return isJsonObject(value) && Object.values(value).every((entry) => typeof entry === 'string');
}

/** Text maps are left out: they may be large or secret, and comparing them needs no record. */
export function inStepDigestOf(
  { keptInStep = [] }: Child,
  body: KubeObject,
  version: RecordVersion,
  takenAsUnset: readonly string[] = [],
): string | undefined {
  if (keptInStep.length === 0) return undefined;
  const fields = keptInStep.map((field): [string, unknown] => {
    const value = takenAsUnset.includes(field) ? undefined : getPath(body, pathOf(field));
    return [field, isTextMap(value) ? 'text' : value];
  });
  return digestOfFields(fields, version);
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

/** The end of a path is enough to tell what a value means, and a user's keys can make the whole very long. */
const PATH_KEPT = 200;

type Place = [stored: unknown, wanted: unknown, field: string];

/** The server respells an autoscaler's quantities too. Stored digests depend on `equalByMeaning`, so it cannot learn them. */
const AUTOSCALER_QUANTITY = /\.(target\.(value|averageValue)|scale(Up|Down)\.tolerance)$/;

function isSameAmount(...[stored, wanted, field]: Place): boolean {
  const amount = AUTOSCALER_QUANTITY.test(field) ? parseQuantity(wanted) : undefined;
  return amount !== undefined && amount.nanos === parseQuantity(stored)?.nanos;
}

function covers(...root: Place): boolean {
  let isCovered = true;
  walkDepthFirst<Place>(root, function* ([stored, wanted, field]) {
    if (!isCovered || wanted === undefined) return;
    if (Array.isArray(wanted) && Array.isArray(stored)) {
      isCovered = wanted.length === stored.length;
      for (const index of wanted.keys()) yield [stored[index], wanted[index], field];
    } else if (isJsonObject(wanted) && isJsonObject(stored)) {
      for (const key of Object.keys(wanted))
        yield [getKey(stored, key), wanted[key], `${field}.${key}`.slice(-PATH_KEPT)];
    } else {
      isCovered = equalByMeaning(stored, wanted, field) || isSameAmount(stored, wanted, field);
    }
  });
  return isCovered;
}
