export interface Holder {
  readonly group: string;
}

/** A fixed number of workers. If they are shared, and there are several, no group holds them all. */
export class Workers {
  readonly #count: number;
  readonly #share: number;
  readonly #holders = new Set<Holder>();

  constructor(count: number, isShared: boolean) {
    this.#count = count;
    this.#share = isShared ? Math.max(1, count - 1) : count;
  }

  get free(): number {
    return this.#count - this.#holders.size;
  }

  /** Whether the group may take a free worker. */
  readonly admits = (group: string): boolean =>
    this.#holders.size < this.#share || this.#holders.values().some((holder) => holder.group !== group);

  acquire(holder: Holder): void {
    this.#holders.add(holder);
  }

  release(holder: Holder): void {
    this.#holders.delete(holder);
  }
}
