import { randomUUID } from 'node:crypto';
import { ApiError, isNotFound } from '@coxswain/kube';
import { backoffMs } from '@coxswain/kube/internal';
import { qualifiedPluralOf } from '@coxswain/sdk';
import type { Clock } from '../base/clock.ts';
import { messageOf } from '../base/errors.ts';
import type { Logger } from '../base/logger.ts';
import { HISTORY_BACKOFF, HISTORY_PATIENCE_MS } from '../reconcile/timings.ts';
import { HISTORY_VERSION, workloadHistories } from '../recovery/resource.ts';
import type { Cause, History, StoredHistory } from '../recovery/resource.ts';
import type { Change } from '../recovery/step.ts';
import { WRITER_ANNOTATION, type HistoryStore, type Saved } from './history-store.ts';

/** After this many failures, the history of a workload that has finished or gone is given up. */
const MAX_LAST_TRIES = 12;
const NO_CRD = `the CRD ${qualifiedPluralOf(workloadHistories)} is not installed`;

export interface Extras {
  /** Gives the log that belongs with the cause that the change adds. Never rejects. */
  readonly readLog?: (() => Promise<string | undefined>) | undefined;
  /** Called after the first try to write it, unless the stored history turned out to be ahead. */
  readonly announce?: (() => void) | undefined;
  /** Called when the wait for the write is over, or the history was replaced. */
  readonly wake: () => void;
}

interface Entry {
  readonly namespace: string;
  history: History;
  /** That of the stored object from which `history` comes. */
  version?: string | undefined;
  /** The changes that are due to be written. */
  due: (Extras & { cause?: Cause | undefined })[];
  isWriting?: boolean;
  /** On the monotonic clock. */
  waitEndsAt?: number | undefined;
  failures: number;
  cancelRetry?: (() => void) | undefined;
  isReleased?: boolean;
}

/**
 * Holds the histories of unfinished workloads, and writes them in the background. Memory has the last word, so
 * that all goes on while they cannot be written.
 */
export class HistoryKeeper {
  readonly #store: HistoryStore;
  readonly #clock: Clock;
  readonly #logger: Logger;
  readonly #isOurs: (history: History) => boolean;
  readonly #writer = randomUUID();
  /** By the uid of the top-level workload. */
  readonly #entries = new Map<string, Entry>();
  readonly #writes = new Set<Promise<void>>();
  /** Why no history can be stored now. */
  #obstacle: string | undefined;
  #cancelLoad: (() => void) | undefined;
  #isStopped = false;

  constructor(parts: {
    store: HistoryStore;
    clock: Clock;
    logger: Logger;
    isOurs: (history: History) => boolean;
  }) {
    this.#store = parts.store;
    this.#clock = parts.clock;
    this.#logger = parts.logger;
    this.#isOurs = parts.isOurs;
  }

  get isAvailable(): boolean {
    return this.#obstacle === undefined;
  }

  /** Call on becoming leader. Never rejects, and tries again by itself. */
  async load(failures = 0): Promise<void> {
    try {
      for (const stored of await this.#store.listOpen()) {
        const { spec: history, metadata } = stored;
        if (
          history.version !== HISTORY_VERSION ||
          this.#entries.has(history.workload.uid) ||
          !this.#isOurs(history)
        )
          continue;
        const { namespace, resourceVersion: version } = metadata;
        this.#entries.set(history.workload.uid, { namespace, history, version, due: [], failures: 0 });
      }
      this.#obstacle = undefined;
      for (const entry of this.#entries.values()) this.#flush(entry);
    } catch (error) {
      if (error instanceof ApiError && error.code < 500)
        this.#noteObstacle(isNotFound(error) ? NO_CRD : error.message);
      else this.#loadAfter(backoffMs(HISTORY_BACKOFF, failures), failures + 1);
    }
  }

  get(uid: string): History | undefined {
    return this.#entries.get(uid)?.history;
  }

  all(): { namespace: string; history: History }[] {
    return [...this.#entries.values()];
  }

  waitMs(uid: string): number {
    return Math.max(0, (this.#entries.get(uid)?.waitEndsAt ?? -Infinity) - this.#clock.now());
  }

  put(namespace: string, { history, write }: Pick<Change, 'history' | 'write'>, extras: Extras): void {
    const entry = this.#entries.get(history.workload.uid) ?? { namespace, history, due: [], failures: 0 };
    this.#entries.set(history.workload.uid, entry);
    entry.history = history;
    if (write === 'later') return;
    const cause = extras.readLog && latestCauseOf(history);
    // Once a write has failed, the changes that wait for it have been told and need only one place in the list.
    entry.due = [...entry.due.filter(({ announce, readLog }) => announce ?? readLog), { ...extras, cause }];
    // A wait that has run out stays so until a write succeeds, or one restart would wait twice.
    if (write === 'first' && this.isAvailable) entry.waitEndsAt ??= this.#clock.now() + HISTORY_PATIENCE_MS;
    this.#flush(entry);
  }

  /** Forgets a history once it is written. */
  release(uid: string): void {
    const entry = this.#entries.get(uid);
    if (!entry) return;
    entry.isReleased = true;
    this.#dropIfDone(entry);
  }

  /** Resolves when no write is on its way. */
  async settled(): Promise<void> {
    while (this.#writes.size > 0) await Promise.all(this.#writes);
  }

  stop(): void {
    this.#isStopped = true;
    this.#cancelLoad?.();
    for (const { cancelRetry } of this.#entries.values()) cancelRetry?.();
  }

  #flush(entry: Entry): void {
    if (entry.isWriting || entry.due.length === 0 || this.#isStopped) return;
    entry.cancelRetry?.();
    entry.isWriting = true;
    const write = this.#write(entry)
      .catch((error: unknown) => this.#logger.error(`Cannot keep a history: ${messageOf(error)}`))
      .finally(() => this.#writes.delete(write));
    this.#writes.add(write);
  }

  async #write(entry: Entry): Promise<void> {
    const due = entry.due.splice(0);
    for (const { readLog, cause } of this.isAvailable ? due : []) {
      const log = await readLog?.();
      if (log !== undefined && cause) entry.history = withLog(entry.history, cause, log);
    }
    const saved = this.isAvailable ? await this.#save(entry) : undefined;
    entry.isWriting = false;
    const wasWaitedFor = entry.waitEndsAt !== undefined;

    if (saved?.outcome === 'differs' && saved.stored) {
      // An earlier leader got further than we knew. What was decided without that is decided again.
      const isReadable = saved.stored.spec.version === HISTORY_VERSION;
      if (isReadable)
        Object.assign(entry, { history: saved.stored.spec, version: saved.stored.metadata.resourceVersion });
      else for (const each of due) each.announce?.();
      Object.assign(entry, { due: isReadable ? [] : entry.due, waitEndsAt: undefined });
      for (const { wake } of due) wake();
    } else {
      const isSaved = saved?.outcome === 'saved';
      // A write that failed in passing is tried again before anything acts, for as long as the wait lasts.
      if (saved?.outcome !== 'failed' && !(isSaved && entry.due.length > 0)) entry.waitEndsAt = undefined;
      for (const each of due) each.announce?.();
      if (wasWaitedFor) for (const { wake } of due) wake();
      if (isSaved) entry.failures = 0;
      else if (entry.due.length === 0) return this.#retry(entry, saved, due);
    }
    this.#flush(entry);
    this.#dropIfDone(entry);
  }

  async #save(entry: Entry): Promise<Saved> {
    const save = (): Promise<Saved> =>
      this.#store.save(entry.namespace, entry.history, { version: entry.version, writer: this.#writer });
    let saved = await save();
    if (saved.outcome === 'differs' && this.#mayReplace(entry, saved.stored)) {
      entry.version = saved.stored?.metadata.resourceVersion;
      saved = await save();
      if (saved.outcome === 'differs') return { outcome: 'failed', error: 'it changed again' };
    }
    if (saved.outcome === 'saved') entry.version = saved.version;
    return saved;
  }

  #mayReplace({ version }: Entry, stored: StoredHistory | undefined): boolean {
    if (!stored) return true;
    const isOurs = version !== undefined || stored.metadata.annotations?.[WRITER_ANNOTATION] === this.#writer;
    return isOurs && stored.spec.version === HISTORY_VERSION;
  }

  #retry(entry: Entry, saved: Saved | undefined, due: Entry['due']): void {
    entry.due = due.slice(-1).map(({ wake }) => ({ wake }));
    if (saved?.outcome === 'no-crd') this.#noteObstacle(NO_CRD);
    if (saved && 'error' in saved && this.isAvailable && !this.#isStopped) {
      const { namespace, history, failures } = entry;
      if (failures === 0)
        this.#logger.warn(`Cannot store a history: ${messageOf(saved.error)}`, {
          namespace,
          name: history.workload.name,
        });
      const delayMs = backoffMs(HISTORY_BACKOFF, saved.outcome === 'refused' ? Infinity : failures);
      entry.failures++;
      entry.cancelRetry = this.#clock.after(delayMs, () => this.#flush(entry));
    }
    this.#dropIfDone(entry);
  }

  #dropIfDone(entry: Entry): void {
    const isDone = entry.due.length === 0 || !this.isAvailable || entry.failures >= MAX_LAST_TRIES;
    if (!entry.isReleased || entry.isWriting || !isDone) return;
    entry.cancelRetry?.();
    this.#entries.delete(entry.history.workload.uid);
  }

  #noteObstacle(obstacle: string): void {
    if (this.#obstacle === undefined)
      this.#logger.warn(`No history is stored, and a new leader counts recoveries from zero: ${obstacle}`);
    this.#obstacle = obstacle;
    this.#loadAfter(HISTORY_BACKOFF.maxMs, 0);
  }

  #loadAfter(ms: number, failures: number): void {
    this.#cancelLoad?.();
    if (!this.#isStopped) this.#cancelLoad = this.#clock.after(ms, () => void this.load(failures));
  }
}

function latestCauseOf({ attempts }: History): Cause | undefined {
  const [previous, last] = [attempts.at(-2), attempts.at(-1)];
  return last?.cause ?? last?.retried?.first ?? previous?.cause;
}

/** The history may have moved on while the log was read. */
function withLog(history: History, { pod, at }: Cause, log: string): History {
  const isIt = (cause: Cause | undefined): cause is Cause =>
    cause?.pod === pod && cause?.at === at && cause.log === undefined;
  const attempts = history.attempts.map((attempt) => {
    const { cause, retried } = attempt;
    if (isIt(cause)) return { ...attempt, cause: { ...cause, log } };
    return retried && isIt(retried.first)
      ? { ...attempt, retried: { ...retried, first: { ...retried.first, log } } }
      : attempt;
  });
  return { ...history, attempts };
}
