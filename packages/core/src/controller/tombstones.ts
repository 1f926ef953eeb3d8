import type { ApiKind } from '@coxswain/sdk';
import { childKey } from './workload-memory.ts';

/** The Job controller acts on a change within about a second, its batching included. */
export const CONTROLLER_LAG_MS = 2500;

/**
 * Names of children that were just removed without waiting for their pods. The Job controller keeps what it
 * expects of those pods under the Job's name, until it finds that name unused. A namesake that comes sooner
 * can get no pods for five minutes (kubernetes/kubernetes#131917).
 */
export class FreedNames {
  /** Oldest first. */
  readonly #usableAt = new Map<string, number>();

  add(kind: ApiKind, namespace: string, name: string, now = performance.now()): void {
    const added = `${namespace}/${childKey(kind, name)}`;
    this.#usableAt.delete(added);
    for (const [key, time] of this.#usableAt) {
      if (time > now) break;
      this.#usableAt.delete(key);
    }
    this.#usableAt.set(added, now + CONTROLLER_LAG_MS);
  }

  remainingMs(kind: ApiKind, namespace: string, name: string, now = performance.now()): number {
    return Math.max(0, (this.#usableAt.get(`${namespace}/${childKey(kind, name)}`) ?? 0) - now);
  }
}
