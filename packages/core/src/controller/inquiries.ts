import type { KubeObject } from '@coxswain/sdk';
import type { Clock } from '../base/clock.ts';
import { PROGRESS_POLL } from '../reconcile/timings.ts';
import type { PodFacts } from '../recovery/pod-facts.ts';
import type { Inquiries, ProgressQuery } from '../recovery/scene.ts';
import { RECHECK_MS } from '../recovery/timings.ts';

/** For one workload at a time. */
const MAX_ANSWERS = 32;
/** An older answer must not decide anything. */
const ANSWER_LIFE_MS = 3 * RECHECK_MS;
export const PROGRESS_BYTES = 65_536;

/** Each rejects if the read fails. */
export interface Reads {
  isNodeLost(node: string): Promise<boolean>;
  refusalOf(child: KubeObject): Promise<string>;
  /** At most `PROGRESS_BYTES` of the last seconds of a log, or only its last line. Absent without log access. */
  readonly recentLog?:
    ((pod: PodFacts, seconds: number, onlyLastLine: boolean) => Promise<string>) | undefined;
}

interface Answer {
  askedAt: number;
  /** When the read that gave the value was sent. */
  knownAt: number;
  value?: unknown;
}

interface Progress {
  readonly attempt: number;
  /** The last time at which there may have been progress. These are on the monotonic clock. */
  lastAt: number;
  /** The logs are known up to here. */
  readAt: number;
  /** How much further back a read asks, since a log's last seconds count from when the request arrives. */
  slackMs: number;
  report: string | undefined;
  isReading: boolean;
}

/** What one workload's reconciles ask that no watch shows. An answer that brings news wakes the workload. */
export class WorkloadInquiries implements Inquiries {
  readonly #reads: Reads;
  readonly #clock: Clock;
  readonly #wake: () => void;
  #answers: Map<string, Answer> | undefined;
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
      this.#progress = { attempt, lastAt: now, readAt: now, slackMs: 0, report, isReading: false };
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
    let [mayHaveProgressed, hasGap, slowestMs] = [false, false, 0];
    for (const pod of pods) {
      const sentAt = this.#clock.now();
      const seconds = Math.ceil((sentAt - progress.readAt + progress.slackMs) / 1000) + 1;
      const log = await recentLog(pod, seconds, !pattern).catch(() => undefined);
      hasGap ||= this.#clock.now() - seconds * 1000 > progress.readAt;
      slowestMs = Math.max(slowestMs, this.#clock.now() - sentAt);
      // What could not be read, or was cut off, may hold a line that counts.
      mayHaveProgressed =
        log === undefined ||
        Buffer.byteLength(log) >= PROGRESS_BYTES ||
        (log !== '' && (!pattern || pattern(log, now - progress.readAt)));
      if (mayHaveProgressed) break;
    }
    if (mayHaveProgressed) progress.lastAt = Math.max(progress.lastAt, now);
    // A slow read may have missed the oldest lines that it was meant for, so that time is read again.
    if (mayHaveProgressed || !hasGap) progress.readAt = now;
    Object.assign(progress, { slackMs: hasGap ? 2 * slowestMs : progress.slackMs / 2, isReading: false });
    if (progress.readAt - progress.lastAt >= timeoutMs) this.#wake();
  }

  #ask<Value>(key: string, read: () => Promise<Value>): Value | undefined {
    const now = this.#clock.now();
    const answers = (this.#answers ??= new Map<string, Answer>());
    for (const [each, { askedAt }] of answers) if (now - askedAt > ANSWER_LIFE_MS) answers.delete(each);
    const known = answers.get(key);
    if (known ? now - known.askedAt >= RECHECK_MS / 2 : answers.size < MAX_ANSWERS) {
      const answer = Object.assign(known ?? { knownAt: -Infinity }, { askedAt: now }) as Answer;
      answers.set(key, answer);
      void read().then((value) => {
        if (now < answer.knownAt) return;
        const isNews = value !== answer.value || now - answer.knownAt > ANSWER_LIFE_MS;
        Object.assign(answer, { value, knownAt: now });
        if (isNews) this.#wake();
      });
    }
    return known && now - known.knownAt <= ANSWER_LIFE_MS ? (known.value as Value) : undefined;
  }
}
