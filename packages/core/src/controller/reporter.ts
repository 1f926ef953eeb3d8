import type { EventRecorder } from '@coxswain/kube';
import type { Announcement, Effect, Plugin, Problem, Workload } from '@coxswain/sdk';
import type { Clock } from '../base/clock.ts';
import type { Result } from '../reconcile/result.ts';
import { LONG_WAIT_MS } from '../reconcile/timings.ts';
import type { ControllerMetrics } from './controller-metrics.ts';

/** Enough to show what is wrong when a thousand children fail alike. */
const MAX_PROBLEMS_REPORTED = 3;

export interface ReporterDependencies {
  plugin: Plugin;
  recorder: EventRecorder;
  metrics: ControllerMetrics;
  clock: Clock;
}

interface Notice {
  reason: string;
  message: string;
  /** Names a limit of its own. */
  budget?: string | undefined;
}

/** Turns what a reconcile has to say about a workload into Events and metrics. */
export class Reporter {
  readonly #dependencies: ReporterDependencies;
  /** By workload, the standing warnings that have been sent. */
  readonly #warned = new Map<string, ReadonlySet<string>>();
  /** By workload, what it has been waiting for, and since when on the monotonic clock. */
  readonly #waits = new Map<string, { message: string; since: number }>();

  constructor(dependencies: ReporterDependencies) {
    this.#dependencies = dependencies;
  }

  announce(workload: Workload, announcements: readonly Announcement[], budget?: string): void {
    for (const announcement of announcements) {
      if (announcement.type === 'event') this.#record(workload, { ...announcement, budget });
      else this.#dependencies.metrics.count(workload.metadata.uid, announcement.metric, announcement.labels);
    }
  }

  /** Gives the time after which a wait will have lasted long enough to be reported. */
  report(workload: Workload, { problems = [], effects = [], waitsFor, stuck }: Result): Result {
    const { uid } = workload.metadata;
    const standing: Notice[] = effects.filter((effect) => effect.type === 'warning');
    if (stuck) standing.push({ reason: stuck.reason, message: stuck.message, budget: 'stuck' });
    const remainingMs = this.#untilWaitIsLong(uid, waitsFor);
    if (waitsFor && remainingMs <= 0) standing.push({ reason: 'WaitingForChild', message: waitsFor });
    // A failure that is retried counts up in one Event. One that stands is sent once, like a plugin's warnings.
    for (const problem of problems.slice(0, MAX_PROBLEMS_REPORTED)) {
      const warning = { reason: this.#reasonFor(problem), message: problem.message };
      if (problem.type === 'blocked') standing.push(warning);
      else this.#record(workload, { severity: 'Warning', ...warning });
    }
    this.#warnOnce(workload, standing);
    this.#setGauges(uid, effects);
    return remainingMs > 0 ? { requeueAfterMs: remainingMs } : {};
  }

  forget(uid: string): void {
    this.#warned.delete(uid);
    this.#waits.delete(uid);
    this.#dependencies.metrics.forget(uid);
    this.#dependencies.recorder.forget(uid);
  }

  #untilWaitIsLong(uid: string, message: string | undefined): number {
    const earlier = this.#waits.get(uid);
    this.#waits.delete(uid);
    if (message === undefined) return 0;
    const now = this.#dependencies.clock.now();
    const since = earlier?.message === message ? earlier.since : now;
    this.#waits.set(uid, { message, since });
    return since + LONG_WAIT_MS - now;
  }

  #warnOnce(workload: Workload, warnings: readonly Notice[]): void {
    const { uid } = workload.metadata;
    const earlier = this.#warned.get(uid);
    const warned = new Set<string>();
    for (const { reason, message, budget } of warnings) {
      const id = `${reason}: ${message}`;
      if (!earlier?.has(id) && !warned.has(id))
        this.#record(workload, { severity: 'Warning', reason, message, budget, once: true });
      warned.add(id);
    }
    if (warned.size > 0) this.#warned.set(uid, warned);
    else this.#warned.delete(uid);
  }

  #setGauges(uid: string, effects: readonly Effect[]): void {
    for (const effect of effects) {
      if (effect.type === 'gauge')
        this.#dependencies.metrics.gauge(uid, effect.metric, effect.labels, effect.value);
    }
  }

  #reasonFor(problem: Problem): string {
    try {
      return this.#dependencies.plugin.events?.reasonFor?.(problem) ?? problem.reason;
    } catch {
      return problem.reason;
    }
  }

  #record(
    object: Workload,
    event: Notice & { severity: 'Normal' | 'Warning'; once?: boolean; isRoutine?: boolean },
  ): void {
    const { severity, reason, message, once, isRoutine, budget } = event;
    const { component = 'coxswain', api = 'v1', action } = this.#dependencies.plugin.events ?? {};
    this.#dependencies.recorder.record({
      object,
      severity,
      reason,
      message,
      once,
      isRoutine,
      budget,
      component,
      api,
      action,
    });
  }
}
