import { equalJson, getKey, isJsonObject, walkDepthFirst } from '@coxswain/sdk';
import { Pointer } from 'rfc6902';
import type { Operation } from 'rfc6902';

type Place = [before: unknown, after: unknown, path: string];

/**
 * The RFC 6902 patch that touches only what differs. The library's own diff recurses, takes a big integer for a
 * map, and is quadratic on lists. Defaults edit items in place or append, so position will do.
 */
export function jsonPatch(original: unknown, changed: unknown): Operation[] {
  const patch: Operation[] = [];
  walkDepthFirst<Place>([original, changed, ''], function* ([before, after, path]) {
    if (isJsonObject(before) && isJsonObject(after)) {
      for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
        const [old, value] = [getKey(before, key), getKey(after, key)];
        if (old !== value) yield [old, value, path + new Pointer(['', key]).toString()];
      }
    } else if (Array.isArray(before) && Array.isArray(after) && after.length >= before.length) {
      // JSON has `null` where a list has `undefined`.
      for (const index of after.keys()) yield [before[index], after[index] ?? null, `${path}/${index}`];
    } else if (!equalJson(before, after)) {
      if (after === undefined) patch.push({ op: 'remove', path });
      else patch.push({ op: before === undefined ? 'add' : 'replace', path, value: after });
    }
  });
  return patch;
}
