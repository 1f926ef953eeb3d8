import { isConflict, isNotFound, type EventRecorder, type KubeClient } from '@coxswain/kube';
import {
  pods,
  timestamp,
  type Announcement,
  type Effect,
  type Plugin,
  type Problem,
  type Workload,
} from '@coxswain/sdk';
import type { ControllerMetrics } from './controller-metrics.ts';
import type { WorkloadMemory } from './workload-memory.ts';

/** Enough to show what is wrong when a thousand children fail alike. */
const MAX_PROBLEMS_REPORTED = 3;

export interface ReporterDependencies {
  plugin: Plugin;
  client: KubeClient;
  recorder: EventRecorder;
  metrics: ControllerMetrics;
}

/** Turns what a pass has to say about a workload into Events, metrics and evictions. */
export class Reporter {
  readonly #dependencies: ReporterDependencies;

  constructor(dependencies: ReporterDependencies) {
    this.#dependencies = dependencies;
  }

  announce(workload: Workload, announcements: readonly Announcement[]): void {
    for (const announcement of announcements) {
      if (announcement.type === 'event') this.#record(workload, announcement);
      else this.#dependencies.metrics.count(workload.metadata.uid, announcement.metric, announcement.labels);
    }
  }

  /** A failure that is retried counts up in one Event. One that stands is sent once, like a plugin's warnings. */
  warn(
    workload: Workload,
    memory: WorkloadMemory,
    problems: readonly Problem[],
    effects: readonly Effect[],
  ): void {
    const standing = effects.filter((effect) => effect.type === 'warning');
    for (const problem of problems.slice(0, MAX_PROBLEMS_REPORTED)) {
      const warning = { reason: this.#reasonFor(problem), message: problem.message };
      if (problem.type === 'blocked') standing.push({ type: 'warning', ...warning });
      else this.#record(workload, { severity: 'Warning', ...warning });
    }
    if (standing.length === 0 && memory.warned.size === 0) return;
    const warned = new Set<string>();
    for (const { reason, message } of standing) {
      const id = `${reason}: ${message}`;
      if (!memory.warned.has(id) && !warned.has(id)) {
        this.#record(workload, { severity: 'Warning', reason, message, once: true });
      }
      warned.add(id);
    }
    memory.warned = warned;
  }

  setGauges(workload: Workload, effects: readonly Effect[]): void {
    for (const effect of effects) {
      if (effect.type !== 'gauge') continue;
      this.#dependencies.metrics.gauge(workload.metadata.uid, effect.metric, effect.labels, effect.value);
    }
  }

  async evict(
    workload: Workload,
    memory: WorkloadMemory,
    effects: readonly Effect[],
    signal: AbortSignal,
  ): Promise<void> {
    const evictions = effects.filter((effect) => effect.type === 'evict');
    if (evictions.length > 0 && !this.#dependencies.plugin.evictsPods) {
      throw new Error('the plugin evicts a pod without declaring evictsPods');
    }
    for (const eviction of evictions) {
      if (memory.evicted.has(eviction.pod.metadata.uid)) continue;
      await this.#evictOne(workload.metadata.namespace, eviction, signal).catch((error: unknown) => {
        if (!isNotFound(error) && !isConflict(error)) throw error;
      });
    }
    if (evictions.length + memory.evicted.size > 0) {
      memory.evicted = new Set(evictions.map(({ pod }) => pod.metadata.uid));
    }
  }

  /** The condition lets a Job's pod failure policy tell this from a failure of the program. */
  async #evictOne(
    namespace: string,
    eviction: Effect & { type: 'evict' },
    signal: AbortSignal,
  ): Promise<void> {
    const { client } = this.#dependencies;
    const { pod, reason, message } = eviction;
    const { name, uid } = pod.metadata;
    const lastTransitionTime = timestamp(new Date());
    const conditions = [{ type: 'DisruptionTarget', status: 'True', reason, message, lastTransitionTime }];
    const body = { metadata: { uid }, status: { conditions } };
    await client.patch(
      pods,
      { namespace, name },
      { type: 'strategic', body },
      { subresource: 'status', signal },
    );
    await client.delete(pods, { namespace, name, uid }, { propagation: 'Background', signal });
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
    {
      severity,
      reason,
      message,
      once,
    }: { severity: 'Normal' | 'Warning'; reason: string; message: string; once?: boolean },
  ): void {
    const { component = 'coxswain', api = 'v1', action } = this.#dependencies.plugin.events ?? {};
    this.#dependencies.recorder.record({ object, severity, reason, message, once, component, api, action });
  }
}
