/** Ends one exchange early. An `AbortController` would do, but one for each request is a tenth of its cost. */
export class Cancellation {
  #reason: Error | undefined;
  #listener: ((reason: Error) => void) | undefined;

  get reason(): Error | undefined {
    return this.#reason;
  }

  cancel(reason: Error): void {
    if (this.#reason) return;
    this.#reason = reason;
    this.#listener?.(reason);
  }

  /** An exchange is at one step at a time, so a listener replaces the one before. It may be called at once. */
  listen(listener: (reason: Error) => void): void {
    this.#listener = listener;
    if (this.#reason) listener(this.#reason);
  }

  /** Stops waiting on cancellation. The work behind the promise goes on. */
  race<Value>(work: Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      this.listen(reject);
      work.then(resolve, reject);
    });
  }
}
