import { randomBytes } from 'node:crypto';
import {
  isResource,
  pods,
  qualifiedPluralOf,
  type ChildKind,
  type KubeObject,
  type OperatorAddress,
  type Problem,
  type Workload,
} from '@coxswain/sdk';
import type { ActivePlugin } from '../../plugin/active-plugin.ts';
import { LookupFailure, type LookupSession } from '../../controller/lookup-session.ts';
import { GuardedPatch, type PatchOperation } from '../../plan/guarded-patch.ts';
import { isStarted, isTerminating } from '../../plan/child-state.ts';
import { observedFrom } from '../../plugin/observed.ts';
import { isSameKind, OwnedChildren } from '../../plugin/owned-children.ts';
import { planCleanup } from '../../plan/cleanup.ts';
import { planChildren, type PlanInput } from '../../plan/plan.ts';
import { problemFrom } from '../../plugin/problems.ts';
import { CHILD_LABEL } from '../../plan/record.ts';
import { isFinished, keepingOutcome, statusPatch, withStatus } from '../../plugin/status.ts';
import { subjectOf, withSpec } from '../../plan/input.ts';
import { updateOf, type Write } from '../../plan/writes.ts';
import type { NamespaceCopy } from '../object-store.ts';
import type { Forecast, ForeseenWrite } from './report.ts';

export interface Stage {
  copy: NamespaceCopy;
  /** Look-ups are read from the cluster itself. */
  session: LookupSession;
  operator: OperatorAddress;
  now: Date;
}

/** One workload's passes, made by the operator's own planner on a copy of its namespace. */
export class Rehearsal {
  readonly forecast: Forecast;
  readonly #active: ActivePlugin;
  readonly #stage: Stage;
  readonly #found: Workload;
  /** A write to a looked-up object is planned again in each pass, since the cluster never shows it. */
  readonly #outsideCopy = new Set<string>();

  constructor(active: ActivePlugin, workload: KubeObject, stage: Stage) {
    const { namespace, name } = workload.metadata;
    this.#active = active;
    this.#stage = stage;
    this.#found = withSpec(workload as Workload);
    const named = { kind: workload.kind, namespace, name };
    this.forecast = { workload: named, writes: [], problems: [], isComplete: true };
  }

  /** Says whether it wrote anything, so that another pass may find more to do. */
  async pass(): Promise<boolean> {
    const { plugin } = this.#active;
    const { copy, now } = this.#stage;
    const stored = copy.get(plugin.resource, this.#found.metadata.name) as Workload | undefined;
    if (stored?.metadata.uid !== this.#found.metadata.uid || isTerminating(stored)) return false;
    const written = this.forecast.writes.length;
    try {
      const workload = withSpec(stored);
      const last = plugin.isManagedElsewhere?.(workload) ? workload : await this.#converge(workload);
      const expiresAt = plugin.expiresAt?.(last);
      if (expiresAt && expiresAt <= now) {
        this.#note({ action: 'delete', kind: last.kind, name: last.metadata.name });
        copy.remove(plugin.resource, last.metadata.name);
      }
    } catch (error) {
      if (error instanceof LookupFailure) throw error;
      this.forecast.problems = [problemFrom(error, plugin.name).message];
      this.forecast.isComplete = false;
    }
    return this.forecast.writes.length > written;
  }

  async #converge(stored: Workload): Promise<Workload> {
    const { plugin } = this.#active;
    const { session } = this.#stage;
    this.#labelChildren(stored);

    const decided = this.#storeStatus(stored, await session.run(() => this.#decision(stored)));
    const plan = await session.run(() => {
      const input = this.#view(decided);
      return isFinished(plugin, decided)
        ? planCleanup(input.subject, input.owned, input.observed)
        : planChildren(input);
    });
    for (const write of [...plan.stops, ...plan.stages.flat()]) this.#write(write, decided);
    this.forecast.problems = plan.problems.map(({ message }) => message);

    const next = await session.run(() => {
      const fields = plugin.status(decided, this.#view(decided, plan.problems).observed);
      return keepingOutcome(plugin, decided, withStatus(decided, fields));
    });
    const last = this.#storeStatus(decided, next);
    await this.#noteEffects(last, plan.problems);
    return last;
  }

  /** The workload with what a pass stores before it acts: a decision, or its outcome. */
  #decision(stored: Workload): Workload {
    const { plugin } = this.#active;
    if (isFinished(plugin, stored)) return stored;
    const { observed } = this.#view(stored);
    const decision = plugin.decide?.(stored, observed);
    const decided = decision ? withStatus(stored, decision) : stored;
    const next = withStatus(decided, plugin.status(decided, observed));
    return decision || isFinished(plugin, next) ? next : stored;
  }

  #labelChildren(workload: Workload): void {
    this.#childrenOf(workload).forEach((kind, object) => {
      if (isResource(kind) || object.metadata.labels?.[CHILD_LABEL] !== undefined) return;
      const patch = new GuardedPatch(object).set(['metadata', 'labels', CHILD_LABEL], 'true');
      this.#write(updateOf(kind, object, patch), workload);
    });
  }

  #storeStatus(before: Workload, next: Workload): Workload {
    const { changes } = statusPatch(before, next);
    if (changes.length === 0) return before;
    this.#note({ action: 'update', kind: next.kind, name: next.metadata.name, fields: fieldsOf(changes) });
    this.#stage.copy.put(this.#active.plugin.resource, next);
    return next;
  }

  #write(write: Write, workload: Workload): void {
    const { action, kind, name } = write;
    const childKind = this.#active.owns.find((owned) => isSameKind(owned, kind));
    if (childKind) this.#stage.copy.apply(write, this.#stage.now);
    else if (!this.#isFirstOutsideCopy(`${qualifiedPluralOf(kind)}/${name}`)) return;
    const fields = action === 'update' ? fieldsOf([...(write.statusFirst ?? []), ...write.changes]) : [];
    const stops = childKind && (action === 'suspend' || action === 'delete') && runs(childKind, write.object);
    this.#note({
      action,
      kind: kind.kind,
      name,
      fields,
      restartsPods: stops && this.#isMeantToRun(workload),
    });
  }

  async #noteEffects(workload: Workload, problems: readonly Problem[]): Promise<void> {
    const effects = await this.#stage.session.run(() => [
      ...(this.#active.plugin.effects?.(workload, this.#view(workload, problems).observed) ?? []),
    ]);
    for (const effect of effects) {
      if (effect.type === 'warning') this.forecast.problems.push(effect.message);
      if (effect.type !== 'evict') continue;
      const { name } = effect.pod.metadata;
      if (this.#isFirstOutsideCopy(`${pods.plural}/${name}`))
        this.#note({ action: 'evict', kind: pods.kind, name, restartsPods: true });
    }
  }

  /** An outcome counts only if it was stored already: one that we would be the first to see may be our mistake. */
  #isMeantToRun(workload: Workload): boolean {
    return !subjectOf(this.#active, workload).suspended && !isFinished(this.#active.plugin, this.#found);
  }

  #isFirstOutsideCopy(key: string): boolean {
    return !this.#outsideCopy.has(key) && Boolean(this.#outsideCopy.add(key));
  }

  #note(write: Pick<ForeseenWrite, 'action' | 'kind' | 'name'> & Partial<ForeseenWrite>): void {
    this.forecast.writes.push({ fields: [], ...write, restartsPods: write.restartsPods ?? false });
  }

  #childrenOf(workload: Workload): OwnedChildren {
    return new OwnedChildren(this.#active.owns, (kind) => this.#stage.copy.ownedBy(workload, kind));
  }

  #view(workload: Workload, problems: readonly Problem[] = []): PlanInput {
    const { copy, session, operator, now } = this.#stage;
    const subject = subjectOf(this.#active, workload);
    const owned = this.#childrenOf(workload);
    const observed = observedFrom({
      context: { ...this.#active.configuration, ...session.reader, operator, now },
      suspended: subject.suspended,
      owned,
      problems,
      borrowed: (kind, name) => (owned.named(kind, name) ? undefined : copy.get(kind, name)),
      randomBytes,
    });
    const surroundings: PlanInput['surroundings'] = {
      stranger: ({ kind, name }) => copy.get(kind, name),
      hasSettled: () => true,
    };
    return { subject, owned, observed, surroundings };
  }
}

function runs(kind: ChildKind, object: KubeObject): boolean {
  return isStarted(kind, object) && !kind.isFinished?.(object);
}

/** A map that is added only to hold the next change is not worth naming. */
function fieldsOf(changes: readonly PatchOperation[]): string[] {
  return changes
    .filter(({ path }, index) => !changes[index + 1]?.path.startsWith(`${path}/`))
    .map(({ path }) => path.slice(1).replaceAll('/', '.').replaceAll('~1', '/').replaceAll('~0', '~'));
}
