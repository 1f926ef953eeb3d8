/** Keys in arrival order within a group, with the groups taking turns. */
export class FairQueue {
  readonly #groups = new Map<string, Set<string>>();

  add(group: string, key: string): void {
    this.#groups.set(group, (this.#groups.get(group) ?? new Set<string>()).add(key));
  }

  remove(group: string, key: string): void {
    const keys = this.#groups.get(group);
    if (keys?.delete(key) && keys.size === 0) this.#groups.delete(group);
  }

  /** Takes from the first group that may run, and sends that group to the back. */
  take(mayRun: (group: string) => boolean): string | undefined {
    for (const [group, keys] of this.#groups) {
      const [key] = keys;
      if (key === undefined || !mayRun(group)) continue;
      keys.delete(key);
      this.#groups.delete(group);
      if (keys.size > 0) this.#groups.set(group, keys);
      return key;
    }
    return undefined;
  }
}
