import type { KubeObject } from '@coxswain/sdk';
import type { Clock } from '../base/clock.ts';
import { PROGRESS_POLL } from '../reconcile/timings.ts';
import type { PodFacts } from '../recovery/pod-facts.ts';
import type { Inquiries, ProgressQuery } from '../recovery/scene.ts';
import { RECHECK_MS } from '../recovery/timings.ts';

/** For one workload at a time. */
const MAX_ANSWERS = 32;
export const PROGRESS_BYTES = 65_536;

/** Each rejects if the read fails. */
export interface Reads {
  isNodeLost(node: string): Promise<boolean>;
  refusalOf(child: KubeObject): Promise<string>;
  /** At most `PROGRESS_BYTES` of the last seconds of a log, or only its last line. Absent without log access. */
  readonly recentLog?:
    ((pod: PodFacts, seconds: number, onlyLastLine: boolean) => Promise<string>) | undefined;
}

interface Progress {
  readonly attempt: number;
  /** The last time at which there may have been progress. These are on the monotonic clock. */
  lastAt: number;
  /** The logs are known up to here. */
  readAt: number;
  report: string | undefined;
  isReading: boolean;
}

/** What one workload's reconciles ask that no watch shows. An answer that brings news wakes the workload. */
export class WorkloadInquiries implements Inquiries {
  readonly #reads: Reads;
  readonly #clock: Clock;
  readonly #wake: () => void;
  #answers: Map<string, { askedAt: number; value?: unknown }> | undefined;
  #clocks: Map<string, { subject: string; since: number }> | undefined;
  #progress: Progress | undefined;

  constructor(reads: Reads, clock: Clock, wake: () => void) {
    this.#reads = reads;
    this.#clock = clock;
    this.#wake = wake;
  }

  isNodeLost(node: string): boolean | undefined {
    return this.#ask(`node/${node}`, () => this.#reads.isNodeLost(node).catch(() => false));
  }

  refusalOf(child: KubeObject): string | undefined {
    return this.#ask(`events/${child.metadata.uid}`, () => this.#reads.refusalOf(child).catch(() => ''));
  }

  since(topic: string, subject: string | undefined): number {
    const known = this.#clocks?.get(topic);
    if (known && known.subject === subject) return known.since;
    const since = this.#clock.date().getTime();
    if (subject === undefined) this.#clocks?.delete(topic);
    else (this.#clocks ??= new Map()).set(topic, { subject, since });
    return since;
  }

  /** Only our own clock is used, and only time that reads have covered counts, so a restart begins afresh. */
  progressOf(query: ProgressQuery): { isStalled: boolean; checkAfterMs: number } {
    const { attempt, timeoutMs, report, pods } = query;
    const now = this.#clock.now();
    if (this.#progress?.attempt !== attempt)
      this.#progress = { attempt, lastAt: now, readAt: now, report, isReading: false };
    const progress = this.#progress;
    const { recentLog } = this.#reads;
    if (report !== progress.report || pods.length === 0 || (!recentLog && report === undefined))
      progress.lastAt = now;
    progress.report = report;
    const everyMs = Math.min(Math.max(timeoutMs / 4, PROGRESS_POLL.minMs), PROGRESS_POLL.maxMs);
    if (!recentLog) return { isStalled: now - progress.lastAt >= timeoutMs, checkAfterMs: everyMs };

    if (progress.readAt - progress.lastAt >= timeoutMs) return { isStalled: true, checkAfterMs: everyMs };
    const dueInMs = progress.readAt + everyMs - now;
    if (dueInMs <= 0 && !progress.isReading) void this.#readLogs(recentLog, progress, query, now);
    return { isStalled: false, checkAfterMs: dueInMs > 0 ? dueInMs : everyMs };
  }

  async #readLogs(
    recentLog: NonNullable<Reads['recentLog']>,
    progress: Progress,
    query: ProgressQuery,
    now: number,
  ): Promise<void> {
    const { pods, pattern, timeoutMs } = query;
    progress.isReading = true;
    const seconds = Math.ceil((now - progress.readAt) / 1000) + 1;
    let mayHaveProgressed = false;
    for (const pod of pods) {
      const log = await recentLog(pod, seconds, !pattern).catch(() => undefined);
      // What could not be read, or was cut off, may hold a line that counts.
      mayHaveProgressed =
        log === undefined ||
        Buffer.byteLength(log) >= PROGRESS_BYTES ||
        (log !== '' && (!pattern || log.split(/[\r\n]+/).some((line) => pattern(line))));
      if (mayHaveProgressed) break;
    }
    if (mayHaveProgressed) progress.lastAt = Math.max(progress.lastAt, now);
    Object.assign(progress, { readAt: now, isReading: false });
    if (now - progress.lastAt >= timeoutMs) this.#wake();
  }

  #ask<Value>(key: string, read: () => Promise<Value>): Value | undefined {
    const now = this.#clock.now();
    const answers = (this.#answers ??= new Map<string, { askedAt: number; value?: unknown }>());
    // An old answer must not decide anything.
    for (const [each, { askedAt }] of answers) if (now - askedAt > 3 * RECHECK_MS) answers.delete(each);
    const known = answers.get(key);
    if (known ? now - known.askedAt >= RECHECK_MS / 2 : answers.size < MAX_ANSWERS) {
      const answer = { askedAt: now, value: known?.value };
      answers.set(key, answer);
      void read().then((value) => {
        if (value === answer.value) return;
        answer.value = value;
        this.#wake();
      });
    }
    return known?.value as Value | undefined;
  }
}
