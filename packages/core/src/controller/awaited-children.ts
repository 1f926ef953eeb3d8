import type { ApiKind, KubeObject } from '@coxswain/sdk';

/** The most that a status lags, when a child's controller is slow or absent. */
const PATIENCE_MS = 2000;

/**
 * Children that were just made, suspended or resumed, and whose own controller has yet to answer. Its answer
 * changes the workload's counts, so a status that waits for it takes one write in place of several.
 */
export class AwaitedChildren {
  #children: { kind: ApiKind; name: string; resourceVersion: string }[] = [];
  #deadline = 0;

  /** Takes the reply to our write. Later ones do not move the deadline. */
  add(kind: ApiKind, { metadata: { name, resourceVersion } }: KubeObject, now = performance.now()): void {
    if (this.#children.length === 0) this.#deadline = now + PATIENCE_MS;
    this.#children.push({ kind, name, resourceVersion });
  }

  /** How much longer to wait for them. Once that is 0 they are forgotten. */
  remainingMs(
    find: (kind: ApiKind, name: string) => KubeObject | undefined,
    now = performance.now(),
  ): number {
    const isAwaited =
      now < this.#deadline &&
      this.#children.some(
        ({ kind, name, resourceVersion }) => find(kind, name)?.metadata.resourceVersion === resourceVersion,
      );
    if (!isAwaited) this.#children = [];
    return isAwaited ? this.#deadline - now : 0;
  }
}
