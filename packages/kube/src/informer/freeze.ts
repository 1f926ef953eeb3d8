import type { KubeObject, ObjectMeta } from '@coxswain/sdk';

/** A copy without the field, since deleting it would turn the metadata into a slower, larger dictionary. */
export function withoutManagedFields<T extends KubeObject>(object: T): T {
  const { managedFields, ...metadata } = object.metadata as ObjectMeta & { managedFields?: unknown };
  return managedFields === undefined ? object : { ...object, metadata };
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  for (const part of Array.isArray(value) ? value : Object.values(value)) deepFreeze(part);
  return Object.freeze(value);
}
