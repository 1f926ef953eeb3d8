import { equalJson, getPath, type JsonPath, type KubeObject } from '@coxswain/sdk';

export type PatchOperation =
  { op: 'add' | 'replace'; path: string; value: unknown } | { op: 'remove'; path: string };

function pointerTo(path: JsonPath): string {
  return path.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

/**
 * A JSON Patch that holds only what differs, so unknown fields survive, and that applies only to the version
 * of the object from which it was worked out.
 */
export class GuardedPatch {
  readonly #object: KubeObject;
  readonly #changes: PatchOperation[] = [];
  readonly #addedMaps = new Set<string>();

  constructor(object: KubeObject) {
    this.#object = object;
  }

  get isEmpty(): boolean {
    return this.#changes.length === 0;
  }

  get operations(): PatchOperation[] {
    return guardedBy(this.#object, this.#changes);
  }

  /** Unguarded, for a write that has to follow another one to the same object. */
  get changes(): readonly PatchOperation[] {
    return this.#changes;
  }

  /** `undefined` removes the field. */
  set(path: JsonPath, value: unknown): this {
    if (equalJson(getPath(this.#object, path), value)) return this;
    if (value === undefined) {
      this.#changes.push({ op: 'remove', path: pointerTo(path) });
      return this;
    }
    for (let depth = 1; depth < path.length; depth++) this.#ensureMap(path.slice(0, depth));
    this.#changes.push({ op: 'add', path: pointerTo(path), value });
    return this;
  }

  #ensureMap(path: JsonPath): void {
    if (getPath(this.#object, path) != null) return;
    const pointer = pointerTo(path);
    if (this.#addedMaps.has(pointer)) return;
    this.#addedMaps.add(pointer);
    this.#changes.push({ op: 'add', path: pointer, value: {} });
  }
}

/** `replace` and not `test`: the API server then answers a stale version with 409, and not with 422. */
export function guardedBy({ metadata }: KubeObject, changes: readonly PatchOperation[]): PatchOperation[] {
  return [
    { op: 'replace', path: '/metadata/uid', value: metadata.uid },
    { op: 'replace', path: '/metadata/resourceVersion', value: metadata.resourceVersion },
    ...changes,
  ];
}
