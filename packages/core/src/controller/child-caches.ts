import type { Informers } from '@coxswain/kube';
import {
  controllerUidOf,
  isResource,
  type ApiKind,
  type ChildKind,
  type KubeObject,
  type Lookup,
} from '@coxswain/sdk';
import { CHILD_LABEL } from '../plan/record.ts';
import { isSameKind } from '../plugin/owned-children.ts';
import type { Watched } from './cache-sync.ts';

const BY_OWNER = 'owner';

/** The namespace is part of the key, since anyone can write another namespace's uid into an owner reference. */
function ownerKey(namespace: string, uid: string | undefined): string | undefined {
  return uid && `${namespace}/${uid}`;
}

export function childKey(kind: ApiKind, name: string): string {
  return `${kind.plural}.${kind.group}/${name}`;
}

export interface ChildCache extends Watched {
  kind: ChildKind;
  /** The same cache as a look-up, to be woken by an object that is not ours. */
  cached: Lookup;
  live: Lookup;
}

/** The watches of the kinds that one plugin owns. Plugins that own the same kind share its watch. */
export class ChildCaches {
  readonly all: readonly ChildCache[];

  constructor(kinds: readonly ChildKind[], informers: Informers) {
    this.all = kinds.map((kind) => {
      // A workload kind is watched whole by its own plugin anyway.
      const labelSelector = isResource(kind) ? undefined : CHILD_LABEL;
      const informer = informers.for(kind, { labelSelector });
      informer.addIndex(BY_OWNER, (object) => ownerKey(object.metadata.namespace, controllerUidOf(object)));
      return {
        kind,
        informer,
        optional: kind.optional,
        cached: { kind, labelSelector },
        live: { kind, uncached: true },
      };
    });
  }

  of(kind: ApiKind): ChildCache | undefined {
    return this.all.find((cache) => isSameKind(cache.kind, kind));
  }

  controlledBy({ metadata }: KubeObject, kind: ChildKind): readonly KubeObject[] {
    return this.of(kind)?.informer.byIndex(BY_OWNER, ownerKey(metadata.namespace, metadata.uid) ?? '') ?? [];
  }
}
