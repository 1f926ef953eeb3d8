import { randomBytes } from 'node:crypto';
import {
  controllerUidOf,
  type Child,
  type ChildKind,
  type KubeObject,
  type Observed,
  type OperatorAddress,
  type Problem,
  type Reader,
  type Workload,
} from '@coxswain/sdk';
import { isFieldTrue } from '../plan/child-state.ts';
import { observedFrom } from '../plugin/observed.ts';
import type { Surroundings } from '../plan/plan-child.ts';
import type { PlanInput } from '../plan/plan.ts';
import { subjectOf, type Subject } from '../plan/input.ts';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import type { ChildCaches } from './child-caches.ts';
import { CONTROLLER_LAG_MS, type FreedNames } from './tombstones.ts';
import { childKey, type WorkloadMemory } from './workload-memory.ts';

/** An object that is used but not ours may be outside every watch, so its loss is noticed by looking. */
const BORROWED_RECHECK_MS = 30_000;

export interface ViewSources {
  active: ActivePlugin;
  caches: ChildCaches;
  freedNames: FreedNames;
  memory: WorkloadMemory;
  reader: Reader;
  operator: OperatorAddress;
  /** Asks for another pass at most this many milliseconds from now. */
  lookAgain(afterMs: number): void;
}

/** What the pure steps of one pass see of the cluster. */
export class ClusterView implements Surroundings {
  readonly #sources: ViewSources;
  readonly #borrowed = new Map<string, KubeObject>();
  readonly #workload: Workload;
  #subject: Subject | undefined;

  constructor(workload: Workload, sources: ViewSources) {
    this.#workload = workload;
    this.#sources = sources;
  }

  planInput(workload: Workload): PlanInput {
    if (this.#subject?.workload !== workload) this.#subject = subjectOf(this.#sources.active, workload);
    const { owned, observed } = this.snapshot(workload);
    return { subject: this.#subject, owned, observed, surroundings: this };
  }

  snapshot(workload: Workload, problems: readonly Problem[] = []): Pick<PlanInput, 'owned' | 'observed'> {
    const { active, caches, memory, reader, operator } = this.#sources;
    const owned = caches.ownedBy(workload, [...memory.departed, ...memory.unlabelled]);
    memory.childCount = owned.count;
    const observed: Observed = observedFrom({
      context: { ...active.configuration, ...reader, operator, now: new Date() },
      suspended: isFieldTrue(workload, active.plugin.suspension.field),
      owned,
      problems,
      borrowed: (kind: ChildKind, name: string) => this.#borrowed.get(childKey(kind, name)),
      randomBytes,
    });
    return { owned, observed };
  }

  stranger({ kind, name, unowned, ifTaken = 'report' }: Child): KubeObject | undefined {
    const { caches, memory, reader } = this.#sources;
    const { namespace, uid } = this.#workload.metadata;
    const cache = caches.of(kind);
    if (!cache) return undefined;
    const key = childKey(kind, name);
    const isBorrowed = unowned === true || ifTaken === 'use';
    let found: KubeObject | undefined;
    if (cache.informer.get(namespace, name)) {
      found = reader.get(cache.cached, name);
    } else if (isBorrowed || memory.contested.has(key)) {
      // Reading first keeps a name that is taken for good from costing a refused create in every pass.
      found = reader.get(cache.live, name);
      if (found && isBorrowed) this.#sources.lookAgain(BORROWED_RECHECK_MS);
    }
    if (found && controllerUidOf(found) === uid) {
      memory.addStray(cache.kind, name);
    } else if (found && isBorrowed) {
      this.#borrowed.set(key, found);
    }
    return found;
  }

  hasSettled(): boolean {
    return !this.#waits(this.#sources.memory.stoppedAt + CONTROLLER_LAG_MS - performance.now());
  }

  wasJustFreed({ kind, name }: Child): boolean {
    return this.#waits(this.#sources.freedNames.remainingMs(kind, this.#workload.metadata.namespace, name));
  }

  #waits(remainingMs: number): boolean {
    if (remainingMs > 0) this.#sources.lookAgain(remainingMs);
    return remainingMs > 0;
  }
}
