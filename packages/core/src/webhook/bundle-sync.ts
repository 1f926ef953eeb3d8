/** Keeps a CA bundle in objects that tell the API server where to call, and reads them only when something changed. */
export abstract class BundleSync {
  /**
   * The objects that were pointed at this replica. That is done once, and from then on they are only repaired.
   * Otherwise two replicas of different versions, or at different URLs, would overwrite each other for ever.
   */
  #claimed = new Set<string>();
  /** Both are replaced, not cleared, so that a `sync` in progress cannot undo a later request. */
  #synced: { caBundle?: string } = {};

  /** Makes the next `sync` point the objects at this replica again. */
  reclaim(): void {
    this.#claimed = new Set();
    this.invalidate();
  }

  /** The next `sync` reads the objects even if the bundle is the same. */
  invalidate(): void {
    this.#synced = {};
  }

  async sync(caBundle: string | undefined, signal: AbortSignal): Promise<void> {
    const synced = this.#synced;
    if (synced.caBundle === (caBundle ?? '')) return;
    synced.caBundle = undefined;
    await this.syncAll(this.#claimed, caBundle, signal);
    synced.caBundle = caBundle ?? '';
  }

  protected abstract syncAll(
    claimed: Set<string>,
    caBundle: string | undefined,
    signal: AbortSignal,
  ): Promise<void>;
}
