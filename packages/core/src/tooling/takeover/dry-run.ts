import { qualifiedPluralOf, type KubeObject, type Workload } from '@coxswain/sdk';
import { silentLogger } from '../../base/logger.ts';
import type { LookupSession } from '../../controller/lookup-session.ts';
import { isStarted, isTerminating } from '../../plan/child-state.ts';
import type { PatchOperation } from '../../plan/guarded-patch.ts';
import type { Snapshot } from '../../plan/input.ts';
import { rollsOrShrinks } from '../../plan/lifecycles/scale.ts';
import { CHILD_LABEL } from '../../plan/record.ts';
import type { Write } from '../../plan/writes.ts';
import type { ActivePlugin } from '../../plugin/active-plugin.ts';
import { LookupFailure } from '../../plugin/lookups.ts';
import { isSameKind } from '../../plugin/owned-children.ts';
import { isFinished } from '../../plugin/status.ts';
import { isSuspended, withSpec } from '../../plugin/workload.ts';
import type { WriteResult } from '../../reconcile/cluster.ts';
import { reconcile } from '../../reconcile/reconcile.ts';
import { MemoryCluster, snapshotOf, type MemoryWorld } from '../memory-cluster.ts';
import type { Forecast, ForeseenWrite } from './report.ts';

/** One workload's reconciles on a copy of its namespace, with each write noted. Look-ups read the cluster itself. */
export class DryRun extends MemoryCluster {
  readonly forecast: Forecast;
  readonly #found: Workload;
  readonly #session: LookupSession;
  /** A write to a looked-up object is planned again in each reconcile, since the cluster never shows it. */
  readonly #outsideCopy = new Set<string>();
  #readFailure: LookupFailure | undefined;

  constructor(active: ActivePlugin, workload: KubeObject, world: MemoryWorld, session: LookupSession) {
    super(active, workload as Workload, world);
    const { namespace, name } = workload.metadata;
    this.#found = withSpec(workload as Workload);
    this.#session = session;
    this.forecast = {
      workload: { kind: workload.kind, namespace, name },
      writes: [],
      problems: [],
      isComplete: true,
    };
  }

  /** Says whether it wrote anything, and how long a child is held back if time alone ends that. */
  async reconcile(): Promise<{ hasWritten: boolean; heldForMs?: number | undefined }> {
    const stored = this.#stored();
    if (!stored || isTerminating(stored)) return { hasWritten: false };
    const written = this.forecast.writes.length;
    const result = await reconcile({ active: this.active, cluster: this, logger: silentLogger });
    if (this.#readFailure) throw this.#readFailure;
    const { problems = [], effects = [], waitsFor, requeueAfterMs } = result;
    const warnings = effects.filter((effect) => effect.type === 'warning');
    this.forecast.problems = [...problems, ...warnings].map(({ message }) => message);
    this.forecast.isComplete = problems.length === 0 || result.isStatusStored === true;
    return {
      hasWritten: this.forecast.writes.length > written,
      heldForMs: waitsFor ? requeueAfterMs : undefined,
    };
  }

  /** It may be the child of another workload, whose dry run edits it. */
  override workload(): Workload {
    return withSpec(this.#stored() ?? super.workload());
  }

  override async write(write: Write): Promise<WriteResult> {
    if (write.action === 'create' && write.isDryRun) return super.write(write);
    const { plugin, owns } = this.active;
    const isInCopy =
      write.action !== 'evict' && [plugin.resource, ...owns].some((kind) => isSameKind(kind, write.kind));
    const key = `${qualifiedPluralOf(write.kind)}/${write.name}`;
    const foreseen = this.#foreseen(write);
    const result = isInCopy ? await super.write(write) : ({ outcome: 'written', isChanged: false } as const);
    if (result.outcome === 'written' && (isInCopy || !this.#outsideCopy.has(key)))
      this.forecast.writes.push(foreseen);
    if (!isInCopy) this.#outsideCopy.add(key);
    return result;
  }

  protected override snapshot(): Snapshot {
    return {
      ...snapshotOf(this.active, this.#found, this.world, this.#session.reader),
      tryList: (lookup, key) => this.#session.tryList(lookup, key),
    };
  }

  override async run<Value>(compute: () => Value): Promise<Value> {
    try {
      return await this.#session.run(compute);
    } catch (error) {
      if (error instanceof LookupFailure) this.#readFailure = error;
      throw error;
    }
  }

  #stored(): Workload | undefined {
    const { name, uid } = this.#found.metadata;
    const stored = this.world.store.get(this.active.plugin.resource, name);
    return stored?.metadata.uid === uid ? (stored as Workload) : undefined;
  }

  #foreseen(write: Write): ForeseenWrite {
    const { action, name } = write;
    const fields = 'changes' in write ? fieldsOf([...(write.statusChanges ?? []), ...write.changes]) : [];
    return {
      action: action === 'label' || action === 'resume' ? 'update' : action,
      kind: write.kind.kind,
      name,
      fields: action === 'label' ? [`metadata.labels.${CHILD_LABEL}`] : fields,
      restartsPods: action === 'evict' || (this.#stopsPods(write) && this.#isMeantToRun()),
    };
  }

  #stopsPods(write: Write): boolean {
    if (rollsOrShrinks(write)) return true;
    const kind = this.active.owns.find((owned) => isSameKind(owned, write.kind));
    if (!kind || (write.action !== 'suspend' && write.action !== 'delete')) return false;
    return isStarted(kind, write.object) && !kind.isFinished?.(write.object);
  }

  /** An outcome counts only if it was stored already: one that we would be the first to see may be our mistake. */
  #isMeantToRun(): boolean {
    const { plugin } = this.active;
    return !isSuspended(plugin, this.workload()) && !isFinished(plugin, this.#found);
  }
}

/** A map that is added only to hold the next change is not worth naming. */
function fieldsOf(changes: readonly PatchOperation[]): string[] {
  return changes
    .filter(({ path }, index) => !changes[index + 1]?.path.startsWith(`${path}/`))
    .map(({ path }) => path.slice(1).replaceAll('/', '.').replaceAll('~1', '/').replaceAll('~0', '~'));
}
