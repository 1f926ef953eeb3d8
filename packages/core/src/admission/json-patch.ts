import { equalJson, isJsonObject } from '@coxswain/sdk';
import { createPatch } from 'rfc6902';
import type { Operation, Pointer } from 'rfc6902';

/**
 * Steps in where the library would do badly: it takes a big integer for a map, and its edit distance
 * between lists is recursive and quadratic. Defaults edit items in place or append, so position will do.
 */
function diff(before: unknown, after: unknown, at: Pointer): Operation[] | undefined {
  if (equalJson(before, after)) return [];
  if (isJsonObject(before) && isJsonObject(after)) return undefined;
  if (!Array.isArray(before) || !Array.isArray(after) || after.length < before.length) {
    return [{ op: 'replace', path: at.toString(), value: after }];
  }
  return after.flatMap((item: unknown, index): Operation[] => {
    const path = at.add(String(index)).toString();
    if (index >= before.length) return [{ op: 'add', path, value: item }];
    return jsonPatch(before[index], item).map((step) => ({ ...step, path: path + step.path }));
  });
}

/** The RFC 6902 patch that touches only what differs. */
export function jsonPatch(before: unknown, after: unknown): Operation[] {
  return createPatch(before, after, diff);
}
