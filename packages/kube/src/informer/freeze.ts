import { type KubeObject, type ObjectMeta, walkDepthFirst } from '@coxswain/sdk';

/** A copy without the field, since deleting it would turn the metadata into a slower, larger dictionary. */
export function withoutManagedFields<T extends KubeObject>(object: T): T {
  if (!('managedFields' in object.metadata)) return object;
  const { managedFields, ...metadata } = object.metadata as ObjectMeta & { managedFields?: unknown };
  return { ...object, metadata };
}

export function deepFreeze<Value extends object>(root: Value): Value {
  walkDepthFirst<object>(root, (value) =>
    (Object.values(Object.freeze(value)) as unknown[]).filter(isObject),
  );
  return root;
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
