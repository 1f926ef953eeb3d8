import { equalJson, getKey, isJsonObject } from '@coxswain/sdk';

/** The JSON merge patch that turns `before` into `after`. */
export function mergePatch(before: unknown, after: unknown): unknown {
  if (!isJsonObject(before) || !isJsonObject(after)) return after ?? null;
  const changed = Object.keys({ ...before, ...after }).filter(
    (key) => !equalJson(getKey(before, key), getKey(after, key)),
  );
  return Object.fromEntries(changed.map((key) => [key, mergePatch(getKey(before, key), getKey(after, key))]));
}
