import { onAbort } from '../time.ts';

/** Hands out a fixed number of slots, first come first served. */
export class Limiter {
  #free: number;
  readonly #waiting = new Set<() => void>();

  constructor(slots: number) {
    this.#free = slots;
  }

  async acquire(signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    if (this.#free > 0) {
      this.#free--;
      return;
    }
    await new Promise<void>((resolve, reject) => {
      const admit = (): void => {
        unlink();
        resolve();
      };
      this.#waiting.add(admit);
      const unlink = onAbort(signal, (reason) => {
        this.#waiting.delete(admit);
        reject(reason);
      });
    });
  }

  release(): void {
    const [next] = this.#waiting;
    if (next) {
      this.#waiting.delete(next);
      next();
    } else {
      this.#free++;
    }
  }
}
