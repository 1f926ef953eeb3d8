import type { Informer, KubeClient } from '@coxswain/kube';
import type { KubeObject, OperatorAddress, Plugin, Problem, Workload } from '@coxswain/sdk';
import { LookupFailure, type LookupSession } from './lookup-session.ts';
import type { Lookups } from './lookups.ts';
import { messageOf, problemFrom } from '../plugin/problems.ts';
import { withSpec } from '../plan/input.ts';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import type { ChildCaches } from './child-caches.ts';
import { ClusterView } from './cluster-view.ts';
import type { FreedNames } from './tombstones.ts';
import type { Reporter } from './reporter.ts';
import type { StrayChildren } from './unwatched-children.ts';
import type { ControllerMetrics } from './controller-metrics.ts';
import type { WorkloadMemory } from './workload-memory.ts';

/** The watch announces whatever a write lost its race to. This only guards against a watch that has stalled. */
const LOST_RACE_FALLBACK_MS = 2000;

export interface PassDependencies {
  active: ActivePlugin;
  client: KubeClient;
  workloads: Informer<Workload>;
  caches: ChildCaches;
  freedNames: FreedNames;
  strays: StrayChildren;
  lookups: Lookups;
  reporter: Reporter;
  metrics: ControllerMetrics;
  operator: () => OperatorAddress;
  /** Whether a workload is the child of another that this process runs, and that has not finished. */
  hasUnfinishedOwner(workload: Workload): boolean;
}

export interface PassSubject {
  workload: Workload;
  memory: WorkloadMemory;
  session: LookupSession;
  signal: AbortSignal;
}

export interface PassOutcome {
  problems: Problem[];
  /** Try again with back-off. */
  retry: boolean;
  lostRace: boolean;
  /** Look again after at most this many milliseconds. */
  afterMs: number | undefined;
}

/** What the steps of one pass share. */
export class PassState {
  readonly dependencies: PassDependencies;
  readonly plugin: Plugin;
  readonly memory: WorkloadMemory;
  readonly signal: AbortSignal;
  readonly view: ClusterView;
  readonly outcome: PassOutcome = { problems: [], retry: false, lostRace: false, afterMs: undefined };
  workload: Workload;
  /** The view turned out to be behind the cluster, so no status may be derived from it. */
  isStale = false;
  readonly #session: LookupSession;

  constructor(dependencies: PassDependencies, { workload, memory, session, signal }: PassSubject) {
    this.dependencies = dependencies;
    this.plugin = dependencies.active.plugin;
    this.workload = withSpec(workload);
    this.memory = memory;
    this.signal = signal;
    this.#session = session;
    this.view = new ClusterView(workload, {
      ...dependencies,
      memory,
      reader: session.reader,
      operator: dependencies.operator(),
      lookAgain: (afterMs) => this.lookAgain(afterMs),
    });
  }

  /** Runs plugin code. A throw becomes a problem of this workload, and the result is then `undefined`. */
  async ask<Result>(compute: () => Result): Promise<Result | undefined> {
    try {
      return await this.#session.run(compute);
    } catch (error) {
      this.signal.throwIfAborted();
      const isRead = error instanceof LookupFailure;
      this.#fail(
        isRead
          ? { type: 'refused', reason: 'FailedRead', message: error.message }
          : problemFrom(error, this.plugin.name),
      );
      return undefined;
    }
  }

  noteRefusal(reason: string, attempt: string, error: unknown): void {
    this.#fail({ type: 'refused', reason, message: `Cannot ${attempt}: ${messageOf(error)}` });
  }

  noteLostRace(): void {
    this.outcome.lostRace = true;
    this.lookAgain(LOST_RACE_FALLBACK_MS);
  }

  abandon(): void {
    this.isStale = true;
    this.outcome.retry = true;
  }

  lookAgain(afterMs: number): void {
    if (Number.isNaN(afterMs)) return;
    this.outcome.afterMs = Math.max(0, Math.min(this.outcome.afterMs ?? Infinity, afterMs));
  }

  /** Takes up what others wrote meanwhile. If they changed the spec, the pass that this has queued takes over. */
  refresh(): boolean {
    const cached = this.#cached();
    if (cached && this.#isSameSpec(cached)) this.workload = withSpec(cached);
    else this.isStale = true;
    return !this.isStale;
  }

  /** Whether the cache still shows the spec that this pass works from. */
  isCurrent(): boolean {
    return this.#isSameSpec(this.#cached());
  }

  /** Whether the API server does. */
  async confirmCurrent(): Promise<boolean> {
    const options = { metadataOnly: true, signal: this.signal };
    return this.#isSameSpec(
      await this.dependencies.client.get(this.plugin.resource, this.workload.metadata, options),
    );
  }

  #fail(problem: Problem): void {
    const { problems } = this.outcome;
    if (!problems.some(({ message }) => message === problem.message)) problems.push(problem);
    this.outcome.retry = true;
  }

  #cached(): Workload | undefined {
    const { namespace, name } = this.workload.metadata;
    return this.dependencies.workloads.get(namespace, name);
  }

  #isSameSpec(other: KubeObject | undefined): boolean {
    const { uid, generation } = this.workload.metadata;
    return (
      other?.metadata.uid === uid &&
      other.metadata.generation === generation &&
      !other.metadata.deletionTimestamp
    );
  }
}
