import type { Workload } from '@coxswain/sdk';
import type { Clock } from '../base/clock.ts';

interface Resume {
  readonly generation: number;
  /** On the monotonic clock. Absent once every child has been resumed. */
  seenAt: number | undefined;
}

export function isSameSpec({ metadata }: Workload, other: Pick<Workload, 'metadata'> | undefined): boolean {
  return (
    other?.metadata.uid === metadata.uid &&
    other.metadata.generation === metadata.generation &&
    other.metadata.deletionTimestamp === metadata.deletionTimestamp
  );
}

/** What the watch has shown of each workload's spec, beyond its current state. */
export class SpecChanges {
  readonly #clock: Clock;
  readonly #resumes = new Map<string, Resume>();
  /** For each running reconcile that has starts to cancel. */
  readonly #listeners = new Map<string, () => void>();

  /** How often the queue has taken each workload's admission away. */
  readonly #evictions = new Map<string, number>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  noteResume({ metadata: { uid, generation = 0 } }: Workload): void {
    this.#resumes.set(uid, { generation, seenAt: this.#clock.now() });
  }

  noteChange(uid: string): void {
    this.#listeners.get(uid)?.();
  }

  noteEviction(uid: string): void {
    this.#evictions.set(uid, this.evictionsOf(uid) + 1);
    this.noteChange(uid);
  }

  evictionsOf(uid: string): number {
    return this.#evictions.get(uid) ?? 0;
  }

  /** Calls back when the watch shows any change of the workload. The returned function cancels. */
  listen(uid: string, listener: () => void): () => void {
    this.#listeners.set(uid, listener);
    return () => this.#listeners.delete(uid);
  }

  /** A resume that the workload, as it is given, already shows. */
  resumedAtGeneration({ metadata: { uid, generation = 0 } }: Workload): number | undefined {
    const resumed = this.#resumes.get(uid)?.generation;
    return resumed !== undefined && resumed <= generation ? resumed : undefined;
  }

  /** Gives the seconds that the last resume took, once. */
  completeResume(workload: Workload): number | undefined {
    const resume = this.#resumes.get(workload.metadata.uid);
    if (resume?.seenAt === undefined || this.resumedAtGeneration(workload) === undefined) return undefined;
    const seconds = (this.#clock.now() - resume.seenAt) / 1000;
    resume.seenAt = undefined;
    return seconds;
  }

  forget(uid: string): void {
    this.#resumes.delete(uid);
    this.#evictions.delete(uid);
  }
}
