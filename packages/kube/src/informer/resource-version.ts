const INTEGER = /^[1-9]\d*$/;

/** Whether a version can be ordered at all. Any other can only be compared for equality. */
function isOrdered(version: string): boolean {
  return INTEGER.test(version);
}

/** Whether `version` is known to be `target` or later. Both must belong to one resource type. */
export function hasReached(version: string | undefined, target: string): boolean {
  if (version === target) return true;
  if (version === undefined || !isOrdered(version) || !isOrdered(target)) return false;
  return version.length === target.length ? version > target : version.length > target.length;
}
