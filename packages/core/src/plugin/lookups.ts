import { qualifiedPluralOf, type KubeObject, type Lookup } from '@coxswain/sdk';
import { messageOf } from '../base/errors.ts';
import { matchesSelector } from './label-selector.ts';

/** A read that failed, as opposed to a fault in the function that asked for it. */
export class LookupFailure extends Error {
  override readonly name = 'LookupFailure';

  constructor({ kind }: Pick<Lookup, 'kind'>, cause: unknown) {
    super(`cannot read ${qualifiedPluralOf(kind)}: ${messageOf(cause)}`, { cause });
  }
}

/** The part of an object that a look-up keeps. */
export function trimmed(lookup: Lookup, object: KubeObject): KubeObject {
  if (!lookup.trim) return object;
  const { name, namespace, uid, resourceVersion, creationTimestamp, ownerReferences, deletionTimestamp } =
    object.metadata;
  const kept: Partial<KubeObject> = lookup.trim(object);
  return {
    ...kept,
    apiVersion: object.apiVersion,
    kind: object.kind,
    metadata: {
      ...kept.metadata,
      ...{ name, namespace, uid, resourceVersion, creationTimestamp },
      ...(ownerReferences && { ownerReferences }),
      ...(deletionTimestamp && { deletionTimestamp }),
    },
  };
}

export function groupOf(lookup: Lookup, object: KubeObject): string | undefined {
  try {
    return lookup.groupBy?.(object);
  } catch {
    // One object that a plugin cannot read must not stop the look-up that all its workloads share.
    return undefined;
  }
}

/** An object that was not read from the look-up's watch, as that watch would show it. */
export function visibleThrough(lookup: Lookup, object: KubeObject): KubeObject | undefined {
  return matchesSelector(lookup.labelSelector ?? '', object.metadata.labels)
    ? trimmed(lookup, object)
    : undefined;
}
