import type { ApiKind, ChildKind, KubeObject } from '@coxswain/sdk';

export function isSameKind(left: ApiKind, right: ApiKind): boolean {
  return left === right || (left.plural === right.plural && left.group === right.group);
}

function frozen(objects: readonly KubeObject[]): readonly KubeObject[] {
  return Object.isFrozen(objects) ? objects : Object.freeze([...objects]);
}

/** The children that one workload controls, as they stood at one moment. */
export class OwnedChildren {
  readonly #groups: readonly {
    kind: ChildKind;
    all: readonly KubeObject[];
    byName?: Map<string, KubeObject>;
  }[];

  constructor(kinds: readonly ChildKind[], find: (kind: ChildKind) => readonly KubeObject[]) {
    this.#groups = kinds.map((kind) => ({ kind, all: frozen(find(kind)) }));
  }

  get count(): number {
    return this.#groups.reduce((sum, { all }) => sum + all.length, 0);
  }

  /** A kind that is not owned has none, so a plugin need not ask which settings own what. */
  ofKind(kind: ApiKind): readonly KubeObject[] {
    return this.#groups.find((group) => isSameKind(group.kind, kind))?.all ?? [];
  }

  named(kind: ApiKind, name: string): KubeObject | undefined {
    const group = this.#groups.find((candidate) => isSameKind(candidate.kind, kind));
    if (!group) return undefined;
    if (!group.byName) {
      group.byName = new Map();
      for (const object of group.all) group.byName.set(object.metadata.name, object);
    }
    return group.byName.get(name);
  }

  isSameAs(other: OwnedChildren): boolean {
    return this.#groups.every(({ all }, index) => all === other.#groups[index]?.all);
  }

  without(objects: ReadonlySet<KubeObject>): OwnedChildren {
    if (objects.size === 0) return this;
    const kinds = this.#groups.map(({ kind }) => kind);
    return new OwnedChildren(kinds, (kind) => this.ofKind(kind).filter((object) => !objects.has(object)));
  }

  forEach(visit: (kind: ChildKind, object: KubeObject) => void): void {
    for (const { kind, all } of this.#groups) for (const object of all) visit(kind, object);
  }
}
