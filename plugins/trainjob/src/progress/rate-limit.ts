/** Forgetting the key that was idle longest only refills its bucket, which time has most likely done already. */
const MAX_KEYS = 4096;

/** A token bucket for each key. */
export class RateLimit {
  readonly #perSecond: number;
  readonly #burst: number;
  readonly #buckets = new Map<string, { left: number; at: number }>();

  constructor({ perSecond, burst }: { perSecond: number; burst: number }) {
    this.#perSecond = perSecond;
    this.#burst = burst;
  }

  allows(key: string, now: Date): boolean {
    const at = now.getTime();
    const bucket = this.#buckets.get(key) ?? { left: this.#burst, at };
    const left = Math.min(bucket.left + (Math.max(at - bucket.at, 0) / 1000) * this.#perSecond, this.#burst);
    this.#buckets.delete(key);
    this.#buckets.set(key, { left: left >= 1 ? left - 1 : left, at });
    const [idlest] = this.#buckets.keys();
    if (this.#buckets.size > MAX_KEYS && idlest !== undefined) this.#buckets.delete(idlest);
    return left >= 1;
  }
}
