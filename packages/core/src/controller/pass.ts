import { isConflict, isNotFound, type Informer, type KubeClient } from '@coxswain/kube';
import type { Effect, KubeObject, Observed, OperatorAddress, Problem, Workload } from '@coxswain/sdk';
import { LookupFailure, type LookupSession } from '../lookups/lookup-session.ts';
import type { Lookups } from '../lookups/lookups.ts';
import { planCleanup } from '../pass/plan-cleanup.ts';
import { planChildren, planStops } from '../pass/plan.ts';
import { checkedAnnouncement, checkedDate, checkedEffect } from '../pass/plugin-results.ts';
import { messageOf, problemFrom } from '../pass/problems.ts';
import { queueEntries } from '../pass/queued-child.ts';
import { isFinished, keepingOutcome, statusPatch, withStatus } from '../pass/status.ts';
import { withSpec } from '../pass/subject.ts';
import type { Plan } from '../pass/write.ts';
import type { ActivePlugin } from './active-plugin.ts';
import type { ChildCaches } from './child-caches.ts';
import { ClusterView } from './cluster-view.ts';
import { PlanRunner } from './plan-runner.ts';
import type { Reporter } from './reporter.ts';
import type { StrayChildren } from './stray-children.ts';
import type { ControllerMetrics } from './telemetry.ts';
import type { WorkloadMemory } from './workload-memory.ts';

/** After this many plans the status is brought up to date, and other workloads get their turn. */
const MAX_ROUNDS = 4;
/** The watch announces whatever a write lost its race to. This only guards against a watch that has stalled. */
const LOST_RACE_FALLBACK_MS = 2000;

export interface PassDependencies {
  active: ActivePlugin;
  client: KubeClient;
  workloads: Informer<Workload>;
  caches: ChildCaches;
  strays: StrayChildren;
  lookups: Lookups;
  reporter: Reporter;
  metrics: ControllerMetrics;
  operator: () => OperatorAddress;
}

export interface PassOutcome {
  problems: Problem[];
  /** Try again with back-off. */
  retry: boolean;
  lostRace: boolean;
  /** Look again after at most this many milliseconds. */
  afterMs: number | undefined;
}

/** One look at one workload: decide, act, report. */
export class Pass {
  readonly #dependencies: PassDependencies;
  readonly #memory: WorkloadMemory;
  readonly #signal: AbortSignal;
  readonly #session: LookupSession;
  readonly #view: ClusterView;
  readonly #outcome: PassOutcome = { problems: [], retry: false, lostRace: false, afterMs: undefined };
  #workload: Workload;
  /** The view turned out to be behind the cluster, so no status may be derived from it. */
  #isStale = false;

  constructor(
    dependencies: PassDependencies,
    {
      workload,
      memory,
      session,
      signal,
    }: { workload: Workload; memory: WorkloadMemory; session: LookupSession; signal: AbortSignal },
  ) {
    this.#dependencies = dependencies;
    this.#workload = withSpec(workload);
    this.#memory = memory;
    this.#signal = signal;
    this.#session = session;
    this.#view = new ClusterView(workload, {
      ...dependencies,
      memory,
      reader: session.reader,
      operator: dependencies.operator(),
      lookAgain: (afterMs) => this.#lookAgain(afterMs),
    });
  }

  async run(): Promise<PassOutcome> {
    const { plugin } = this.#dependencies.active;
    const isOurs = !(await this.#ask(() => plugin.isManagedElsewhere?.(this.#workload)));
    if (isOurs) {
      const departed = this.#memory.departed.length;
      await this.#converge();
      if (!this.#isStale && (await this.#storeStatus()) && departed > 0) {
        this.#memory.departed.splice(0, departed);
        this.#lookAgain(0);
      }
    }
    // Asked before the report, so that a throw reaches the workload's owner.
    const expiresAt = await this.#ask(() => {
      const time = plugin.expiresAt?.(this.#workload);
      return time && checkedDate('the time at which it expires', time);
    });
    if (isOurs) await this.#report();
    if (expiresAt) await this.#expire(expiresAt);
    return this.#outcome;
  }

  async #converge(): Promise<void> {
    const hasAllChildren = await this.#claimStrays();
    let isDecided = hasAllChildren && (await this.#storeDecision());
    for (let round = 1; ; round++) {
      const plan = await this.#plan(isDecided);
      if (!plan || !(await this.#carryOut(plan))) return;
      if (round === MAX_ROUNDS || !this.#refresh()) {
        this.#lookAgain(0);
        return;
      }
      // Children moved on while we wrote, and what they did may call for a decision before anything else starts.
      isDecided &&= await this.#storeDecision();
    }
  }

  async #claimStrays(): Promise<boolean> {
    if (!this.#memory.needsSweep && this.#memory.strays.size === 0) return true;
    try {
      await this.#dependencies.strays.claim(this.#workload, this.#memory, this.#signal);
      return true;
    } catch (error) {
      this.#isStale = true;
      this.#fail({
        type: 'refused',
        reason: 'FailedUpdate',
        message: `Cannot take over its children: ${messageOf(error)}`,
      });
      return false;
    }
  }

  /** Says whether it is safe to act: nothing needed storing, or it is stored. */
  async #storeDecision(): Promise<boolean> {
    const { plugin } = this.#dependencies.active;
    const stored = this.#workload;
    const draft = await this.#ask(() => {
      if (isFinished(plugin, stored)) return null;
      const { observed } = this.#view.snapshot(stored);
      const decision = plugin.decide?.(stored, observed);
      const decided = decision ? withStatus(stored, decision) : stored;
      const next = withStatus(decided, plugin.status(decided, observed));
      return decision || isFinished(plugin, next) ? { next, observed } : null;
    });
    if (!draft) return draft === null;
    if (await this.#writeStatus(draft.next, draft.observed)) return true;
    this.#isStale = true;
    return false;
  }

  async #plan(isDecided: boolean): Promise<Plan | undefined> {
    const { plugin } = this.#dependencies.active;
    const snapshot = (): ReturnType<ClusterView['snapshot']> => this.#view.snapshot(this.#workload);
    const full = !isDecided
      ? undefined
      : await this.#ask(() => {
          const input = snapshot();
          if (!isFinished(plugin, this.#workload)) return planChildren(input);
          return planCleanup(input.subject, input.owned, input.observed);
        });
    // A child of ours turned up outside the cache. What was planned without it may be wrong.
    if (full && this.#memory.strays.size > 0) this.#abandon();
    else if (full) return full;
    return this.#ask(() => ({ ...planStops(snapshot()), stages: [], isResuming: true }));
  }

  /** Says whether the cluster changed and nothing went wrong, so that there may be more to do at once. */
  async #carryOut(plan: Plan): Promise<boolean> {
    const { client, caches, lookups, active, metrics } = this.#dependencies;
    const memory = this.#memory;
    if (!plan.isResuming && plan.problems.length === 0 && memory.unsuspendedAt !== undefined) {
      metrics.resumed((performance.now() - memory.unsuspendedAt) / 1000);
      memory.unsuspendedAt = undefined;
    }
    const ran = await new PlanRunner({
      client,
      cacheOf: (kind) =>
        kind === queueEntries.kind ? lookups.cacheOf(queueEntries) : caches.of(kind)?.informer,
      writer: active.plugin.name,
      namespace: this.#workload.metadata.namespace,
      signal: this.#signal,
      confirmCurrent: async () => this.#isSameSpec(await this.#readLive()),
      isCurrent: () => this.#isSameSpec(this.#cached()),
    }).run(plan);

    if (plan.stops.some(({ action }) => action === 'suspend')) memory.stoppedAt = performance.now();
    for (const { kind, name } of ran.clashes) memory.addClash(kind, name);
    if (ran.clashes.length > 0 || ran.superseded) this.#abandon();
    if (ran.lostRace) this.#noteLostRace();
    const goesOn = ran.changed && !ran.lostRace && !this.#isStale && ran.problems.length === 0;
    // The next plan finds this one's problems again.
    if (!goesOn) this.#outcome.problems.push(...plan.problems, ...ran.problems);
    this.#outcome.retry ||= plan.retry || ran.retry;
    return goesOn;
  }

  async #storeStatus(): Promise<boolean> {
    const { plugin } = this.#dependencies.active;
    if (!this.#refresh()) return false;
    const stored = this.#workload;
    const draft = await this.#ask(() => {
      const { observed } = this.#view.snapshot(stored, [...this.#outcome.problems]);
      const next = keepingOutcome(plugin, stored, withStatus(stored, plugin.status(stored, observed)));
      return { next, observed, finishes: isFinished(plugin, next) && !isFinished(plugin, stored) };
    });
    if (!draft || !(await this.#writeStatus(draft.next, draft.observed))) return false;
    if (draft.finishes) this.#lookAgain(0);
    return true;
  }

  async #writeStatus(next: Workload, observed: Observed): Promise<boolean> {
    const { client, workloads, active, reporter } = this.#dependencies;
    const { plugin } = active;
    const before = this.#workload;
    const patch = statusPatch(before, next);
    if (patch.isEmpty) return true;
    try {
      const options = { subresource: 'status', signal: this.#signal };
      const after = await client.patch(
        plugin.resource,
        before.metadata,
        { type: 'json', body: patch.operations },
        options,
      );
      workloads.recordWrite(after, plugin.name);
      this.#workload = withSpec(after);
    } catch (error) {
      if (isConflict(error) || isNotFound(error)) this.#noteLostRace();
      else
        this.#fail({
          type: 'refused',
          reason: 'FailedUpdate',
          message: `Cannot store its status: ${messageOf(error)}`,
        });
      return false;
    }
    const announcements = await this.#ask(() =>
      Array.from(plugin.announce?.(before, this.#workload, observed) ?? [], checkedAnnouncement),
    );
    reporter.announce(this.#workload, announcements ?? []);
    return true;
  }

  async #report(): Promise<void> {
    const { active, reporter } = this.#dependencies;
    const workload = this.#workload;
    const { problems } = this.#outcome;
    let effects: Effect[] = [];
    if (active.plugin.effects && !this.#isStale) {
      const describe = (): Effect[] => {
        const { observed } = this.#view.snapshot(workload, problems);
        return Array.from(active.plugin.effects?.(workload, observed) ?? [], checkedEffect);
      };
      effects = (await this.#ask(describe)) ?? [];
    }
    for (const effect of effects)
      if (effect.type === 'wake') this.#lookAgain(effect.at.getTime() - Date.now());
    reporter.setGauges(workload, effects);
    await reporter.evict(workload, this.#memory, effects, this.#signal).catch((error: unknown) => {
      this.#fail({
        type: 'refused',
        reason: 'FailedDelete',
        message: `Cannot evict a pod: ${messageOf(error)}`,
      });
    });
    this.#signal.throwIfAborted();
    reporter.warn(workload, this.#memory, problems, effects);
  }

  async #expire(expiresAt: Date): Promise<void> {
    const { client, workloads, active } = this.#dependencies;
    const { plugin } = active;
    const workload = this.#workload;
    const remaining = expiresAt.getTime() - Date.now();
    if (!(remaining <= 0)) {
      this.#lookAgain(remaining);
    } else if (this.#isSameSpec(await this.#readLive())) {
      const options = { propagation: 'Foreground', signal: this.#signal } as const;
      const lingering = await client.delete(plugin.resource, workload.metadata, options);
      if (lingering) workloads.recordWrite(lingering, plugin.name);
    }
  }

  /** Runs plugin code. A throw becomes a problem of this workload, and the result is then `undefined`. */
  async #ask<Result>(compute: () => Result): Promise<Result | undefined> {
    try {
      return await this.#session.run(compute);
    } catch (error) {
      this.#signal.throwIfAborted();
      if (error instanceof LookupFailure)
        this.#fail({ type: 'refused', reason: 'FailedRead', message: error.message });
      else this.#fail(problemFrom(error, this.#dependencies.active.plugin.name));
      return undefined;
    }
  }

  #fail(problem: Problem): void {
    if (!this.#outcome.problems.some(({ message }) => message === problem.message))
      this.#outcome.problems.push(problem);
    this.#outcome.retry = true;
  }

  #abandon(): void {
    this.#isStale = true;
    this.#outcome.retry = true;
  }

  #noteLostRace(): void {
    this.#outcome.lostRace = true;
    this.#lookAgain(LOST_RACE_FALLBACK_MS);
  }

  #lookAgain(afterMs: number): void {
    if (!Number.isNaN(afterMs))
      this.#outcome.afterMs = Math.max(0, Math.min(this.#outcome.afterMs ?? Infinity, afterMs));
  }

  /** Takes up what others wrote meanwhile. If they changed the spec, the pass that this has queued takes over. */
  #refresh(): boolean {
    const cached = this.#cached();
    if (cached && this.#isSameSpec(cached)) this.#workload = withSpec(cached);
    else this.#isStale = true;
    return !this.#isStale;
  }

  #cached(): Workload | undefined {
    const { namespace, name } = this.#workload.metadata;
    return this.#dependencies.workloads.get(namespace, name);
  }

  #readLive(): Promise<KubeObject | undefined> {
    const { client, active } = this.#dependencies;
    return client.get(active.plugin.resource, this.#workload.metadata, {
      metadataOnly: true,
      signal: this.#signal,
    });
  }

  #isSameSpec(other: KubeObject | undefined): boolean {
    const { uid, generation } = this.#workload.metadata;
    return (
      other?.metadata.uid === uid &&
      other.metadata.generation === generation &&
      !other.metadata.deletionTimestamp
    );
  }
}
