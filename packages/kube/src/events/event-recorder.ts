import type { KubeClient } from '../client/client.ts';
import { Limiter } from '../client/limiter.ts';
import { ApiError, asError, ConnectionError, hasCause, isAlreadyExists, isNotFound } from '../errors.ts';
import { type Backoff, backoffMs, type Clock, sleep, systemClock, untilAborted } from '../time.ts';
import { EVENT_FORMATS, type EventReport, manifestOf, type Series } from './event-formats.ts';
import { ObjectHistory, setNewest } from './object-history.ts';

const DEFAULT_BUFFER_SIZE = 4096;
const MAX_OBJECTS = 4096;
/** Few, so that Events never crowd out the writes that they describe. */
const CONCURRENT_WRITES = 4;
const MAX_RETRIES = 3;
const BACKOFF: Backoff = { initialMs: 250, maxMs: 2000 };

export interface EventRecorderOptions {
  /** Names this process in Events of `events.k8s.io/v1`. */
  readonly instance: string;
  /** An Event was lost. */
  readonly onError?: (error: Error) => void;
  /** How many Events may wait to be written. Default: 4096. */
  readonly bufferSize?: number;
  readonly clock?: Clock;
}

/** Writes Events in the background, in order for each object. */
export class EventRecorder {
  readonly #client: KubeClient;
  readonly #options: EventRecorderOptions;
  readonly #clock: Clock;
  readonly #limiter = new Limiter(CONCURRENT_WRITES);
  readonly #stopping = new AbortController();
  /** By uid. */
  readonly #histories = new Map<string, ObjectHistory>();
  /** By uid: the last write in line. */
  readonly #tails = new Map<string, Promise<void>>();
  readonly #buffered = new Set<Series>();
  readonly #created = new WeakSet<Series>();

  constructor(client: KubeClient, options: EventRecorderOptions) {
    this.#client = client;
    this.#options = options;
    this.#clock = options.clock ?? systemClock;
  }

  /** Never waits and never throws. */
  record(report: EventReport): void {
    if (this.#stopping.signal.aborted) return;
    const { uid, name } = report.object.metadata;
    if (this.#buffered.size >= (this.#options.bufferSize ?? DEFAULT_BUFFER_SIZE)) {
      this.#options.onError?.(
        new Error(`dropped the Event ${report.reason} of ${name}: too many are waiting`),
      );
      return;
    }
    const history = this.#histories.get(uid) ?? new ObjectHistory();
    setNewest(this.#histories, uid, history, MAX_OBJECTS);
    const series = history.note(report, this.#clock.now());
    // A write that is still waiting will carry the new count.
    if (!series || this.#buffered.has(series)) return;

    this.#buffered.add(series);
    const tail = (this.#tails.get(uid) ?? Promise.resolve())
      .then(() => this.#deliver(series))
      .catch((error: unknown) => {
        history.discard(series);
        const isExpected = this.#stopping.signal.aborted || hasCause(error, 'NamespaceTerminating');
        if (!isExpected) this.#options.onError?.(asError(error));
      })
      .finally(() => this.#tails.get(uid) === tail && this.#tails.delete(uid));
    this.#tails.set(uid, tail);
  }

  /** The object is gone. Its Events that are still waiting are written all the same. */
  forget(uid: string): void {
    this.#histories.delete(uid);
  }

  /** Resolves when every Event recorded so far is written or given up, or when the signal aborts. */
  async flush(signal?: AbortSignal): Promise<void> {
    await untilAborted(Promise.all(this.#tails.values()), signal).catch(() => undefined);
  }

  /** Drops what is waiting and aborts what is being written. */
  stop(): void {
    this.#stopping.abort();
    this.#histories.clear();
  }

  async #deliver(series: Series): Promise<void> {
    const { signal } = this.#stopping;
    for (let retries = 0; ; retries++) {
      // Without the signal: thousands of listeners on it would be slow, and aborted writes free slots at once.
      await this.#limiter.acquire();
      if (retries === 0) this.#buffered.delete(series);
      try {
        return await this.#write(series, signal);
      } catch (error) {
        const isPassing =
          error instanceof ConnectionError || (error instanceof ApiError && error.code >= 500);
        if (!isPassing || retries === MAX_RETRIES) throw error;
      } finally {
        this.#limiter.release();
      }
      await sleep(backoffMs(BACKOFF, retries), signal, this.#clock);
    }
  }

  async #write(series: Series, signal: AbortSignal): Promise<void> {
    const format = EVENT_FORMATS[series.report.api];
    const options = { signal, metadataOnly: true };
    if (series.report.once && (await this.#client.get(format.kind, series, options))) return;
    if (this.#created.has(series)) {
      try {
        await this.#client.patch(
          format.kind,
          series,
          { type: 'merge', body: format.counted(series) },
          options,
        );
        return;
      } catch (error) {
        if (!isNotFound(error)) throw error;
      }
    }
    try {
      await this.#client.create(format.kind, manifestOf(series, this.#options.instance), options);
    } catch (error) {
      // An earlier attempt was stored, and its reply was lost.
      if (!isAlreadyExists(error)) throw error;
    }
    this.#created.add(series);
  }
}
