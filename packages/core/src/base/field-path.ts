import { getPath } from '@coxswain/sdk';

const paths = new Map<string, readonly string[]>();

/** Splits a declared field. There are few, and this runs for each child in each reconcile. */
export function pathOf(field: string): readonly string[] {
  let path = paths.get(field);
  if (!path) paths.set(field, (path = field.split('.')));
  return path;
}

export function isFieldTrue(object: object, field: string): boolean {
  return getPath(object, pathOf(field)) === true;
}
