import { randomUUID } from 'node:crypto';
import {
  clone,
  controllerUidOf,
  equalJson,
  getKey,
  getPath,
  isJsonObject,
  qualifiedPluralOf,
  setKey,
  timestamp,
  type ApiKind,
  type KubeObject,
} from '@coxswain/sdk';
import { applyPatch } from 'rfc6902';
import type { Write } from '../plan/writes.ts';

type Shelf = Map<string, KubeObject>;

/** The workloads and children of one namespace, in memory, where writes can be tried out. */
export class NamespaceCopy {
  /** Both by kind, then by name. The second has the controller's uid in its key. */
  readonly #byKind = new Map<string, Shelf>();
  readonly #byOwner = new Map<string, Shelf>();

  get(kind: ApiKind, name: string): KubeObject | undefined {
    return this.#byKind.get(qualifiedPluralOf(kind))?.get(name);
  }

  ownedBy({ metadata }: KubeObject, kind: ApiKind): KubeObject[] {
    return [...(this.#byOwner.get(ownerKey(kind, metadata.uid))?.values() ?? [])];
  }

  put(kind: ApiKind, object: KubeObject): void {
    this.remove(kind, object.metadata.name);
    shelfIn(this.#byKind, qualifiedPluralOf(kind)).set(object.metadata.name, object);
    shelfIn(this.#byOwner, ownerKey(kind, controllerUidOf(object))).set(object.metadata.name, object);
  }

  remove(kind: ApiKind, name: string): void {
    const object = this.get(kind, name);
    if (!object) return;
    this.#byKind.get(qualifiedPluralOf(kind))?.delete(name);
    this.#byOwner.get(ownerKey(kind, controllerUidOf(object)))?.delete(name);
  }

  /** Every write succeeds at once, and no other controller answers it. */
  apply(write: Write, now: Date): void {
    if (write.action === 'delete') {
      this.remove(write.kind, write.name);
    } else if (write.action === 'create') {
      const assigned = { uid: randomUUID(), generation: 1, creationTimestamp: timestamp(now) };
      const metadata = { ...write.manifest.metadata, ...assigned };
      this.put(write.kind, { ...write.manifest, metadata } as KubeObject);
    } else {
      const next = clone(write.object);
      if (write.action === 'suspend') mergeInto(next, write.patch);
      else applyPatch(next, clone([...(write.statusFirst ?? []), ...write.changes]));
      const isEdited = !equalJson(getPath(next, ['spec']), getPath(write.object, ['spec']));
      if (isEdited) next.metadata.generation = (next.metadata.generation ?? 0) + 1;
      this.put(write.kind, next);
    }
  }
}

function ownerKey(kind: ApiKind, uid = ''): string {
  return `${qualifiedPluralOf(kind)}/${uid}`;
}

function shelfIn(shelves: Map<string, Shelf>, key: string): Shelf {
  const shelf = shelves.get(key) ?? new Map<string, KubeObject>();
  shelves.set(key, shelf);
  return shelf;
}

/** The merge patch of a suspension only ever adds. */
function mergeInto(target: object, patch: object): void {
  const fields = target as Record<string, unknown>;
  for (const [key, value] of Object.entries(patch)) {
    const present = getKey(fields, key);
    if (isJsonObject(value) && isJsonObject(present)) mergeInto(present, value);
    else setKey<unknown>(fields, key, value);
  }
}
