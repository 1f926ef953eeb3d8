import type { Informer, Informers } from '@coxswain/kube';
import { equalJson, type KubeObject, type Lookup } from '@coxswain/sdk';
import { groupOf, trimmed } from '../plugin/lookups.ts';

/** Something that is woken when an object it read changes. */
export interface Dependent {
  wake(): void;
}

export const nameKey = (namespace: string | undefined, name: string): string =>
  `name/${namespace ?? ''}/${name}`;
export const groupKey = (namespace: string | undefined, key: string): string =>
  `group/${namespace ?? ''}/${key}`;

let watchCount = 0;

/** The cache behind one look-up, and who has read which key of it. */
export class LookupWatch {
  readonly informer: Informer<KubeObject>;
  readonly #lookup: Lookup;
  readonly #id = `lookup-${++watchCount}`;
  readonly #dependents = new Map<string, Set<Dependent>>();

  constructor(lookup: Lookup, informers: Informers) {
    this.#lookup = lookup;
    this.informer = informers.for(lookup.kind, {
      labelSelector: lookup.labelSelector,
      ...(lookup.trim && { transform: (object) => trimmed(lookup, object), transformKey: this.#id }),
    });
    if (lookup.groupBy) this.informer.addIndex(this.#id, (object) => this.#groupOf(object));
    this.informer.changes$.subscribe(({ type, object, previous }) => {
      if (this.#dependents.size === 0) return;
      if (type === 'updated' && previous && sameButForVersion(previous, object)) return;
      this.#wake(nameKey(object.metadata.namespace, object.metadata.name));
      this.#wake(this.#groupOf(object));
      if (previous) this.#wake(this.#groupOf(previous));
    });
  }

  group(key: string): readonly KubeObject[] {
    return this.informer.byIndex(this.#id, key);
  }

  addDependent(key: string, dependent: Dependent): void {
    this.#dependents.set(key, (this.#dependents.get(key) ?? new Set<Dependent>()).add(dependent));
  }

  removeDependent(key: string, dependent: Dependent): void {
    const dependents = this.#dependents.get(key);
    dependents?.delete(dependent);
    if (dependents?.size === 0) this.#dependents.delete(key);
  }

  #groupOf(object: KubeObject): string | undefined {
    const key = groupOf(this.#lookup, object);
    return key === undefined ? undefined : groupKey(object.metadata.namespace, key);
  }

  #wake(key: string | undefined): void {
    if (key === undefined) return;
    for (const dependent of this.#dependents.get(key) ?? []) dependent.wake();
  }
}

function sameButForVersion(previous: KubeObject, object: KubeObject): boolean {
  const { resourceVersion } = object.metadata;
  return equalJson({ ...previous, metadata: { ...previous.metadata, resourceVersion } }, object);
}
